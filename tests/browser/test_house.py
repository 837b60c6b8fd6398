"""A GM's own edition, served."""

import json
import shutil
import sys
import uuid
from pathlib import Path

import pytest
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from playwright.sync_api import expect

from tests.support.browser import Visitor
from tests.support.editions import PROBE, write_notebook
from tests.support.servers import running
from tests.support.sockets import fetch, open_socket
from threefronts.book.lab import write_folder

SETTINGS = """
title = "The <Friday> Table"
notebooks = ["house/example.ipynb", "house/행운.ipynb"]
encounters = ["friday.toml"]
rulings.grail.turn_rounding = "down"
"""
OUTPUT = """
from ipywidgets import VBox, interact
_ = interact(lambda luck=3: print(f"Luck doubles to {2 * luck}"))
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("edition")
    write_folder(folder, "en")
    (folder / "book.toml").write_text(SETTINGS, "utf-8")
    shutil.copy(Path(__file__).parents[1] / "data" / "cards.toml", folder / "friday.toml")
    write_notebook(folder / "house" / "행운.ipynb", "Luck", PROBE, OUTPUT, "VBox([Probe()])")
    write_notebook(folder / "house" / "secret.ipynb", "The butler did it")
    command = [sys.executable, "-m", "threefronts.book", "serve", "--no-browser", "--port", "0", "--book"]
    with running([*command, folder.name], cwd=folder.parent) as started:
        yield started


def test_the_title_rulings_and_notebooks_are_published_and_nothing_else(browser, server):
    with Visitor(browser, server.url) as visit:
        page = visit("grail/clock")
        expect(page.get_by_role("link", name="The <Friday> Table")).to_be_visible()
        expect(page.locator(".tf-rulings-notice").first).to_be_visible()
        page.locator("#contents").get_by_text("House rules").click()
        page.get_by_role("link", name="Second wind").click()
        page.get_by_role("slider").press("End")
        expect(page.locator(".widget-output math")).to_have_text("⌊60÷4⌋=15")
    for path in ("en/house/secret.html", "voila/render/house/secret.ipynb", "friday.toml"):
        assert fetch(server.url + path).status_code == 404
    assert "butler" not in fetch(f"{server.url}assets/search.json").text


def test_ordinary_widgets_work_beside_panels_and_open_no_way_to_run_code(browser, server):
    with Visitor(browser, server.url) as visit:
        page = visit("house/행운")
        expect(page.get_by_text("Luck doubles to 6")).to_be_visible()
        page.get_by_role("slider").press("ArrowRight")
        expect(page.get_by_text("Luck doubles to 8")).to_be_visible()
        expect(page.locator(".tf-panel")).to_have_count(2)
        for panel in page.locator(".tf-panel").all():
            panel.get_by_role("button", name="add").click()
            expect(panel).to_contain_text("count=1")

        kernel = json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]
        address = f"{server.url}api/kernels/{kernel}/channels?session_id=second"
        with open_socket(address, subprotocols=["v1.kernel.websocket.jupyter.org"]) as socket:
            for kind, content in (
                ("execute_request", {"code": "1", "silent": False}),
                ("comm_open", {"comm_id": "new", "target_name": "jupyter.widget", "data": {}}),
                ("comm_info_request", {}),
            ):
                header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "second", "version": "5.3"}
                parts = [json.dumps(part).encode() for part in (header, {}, {}, content)]
                socket.send(serialize_msg_to_ws_v1(parts, "shell"))
            # Requests are answered in order, so the first two would have shown by the third.
            answered = []
            while "comm_info_request" not in answered:
                answered.append(json.loads(deserialize_msg_from_ws_v1(socket.recv(60))[1][1]).get("msg_type"))
            assert not {"execute_request", "comm_open"} & set(answered)
        assert fetch(f"{server.url}api/kernels/{uuid.uuid4()}").status_code == 404
