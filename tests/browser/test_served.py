"""What only the server does: lending kernels, guarding them, and stopping."""

import json
import re
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.browser import Visitor, settle, tap, wait_until_live
from tests.support.editions import write_probe_edition
from tests.support.servers import eventually, free_port, is_listening, is_running, serving
from tests.support.sockets import fetch, live_page, open_socket

NGINX_CONFIGURATION = Path(__file__).parents[2] / "docs" / "nginx.conf"
PROBE = "house/probe"
CAP = 5


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_probe_edition(tmp_path_factory.mktemp("edition"))


@pytest.fixture(scope="module")
def shared_server(folder):
    with serving(folder, base_url="rules", max_kernels=CAP) as started:
        yield started


@pytest.fixture
def server(shared_server):
    yield shared_server
    eventually(lambda: len(shared_server.kernels()) <= 2)


def reading(name, text):
    return int(re.search(rf"{name}=(\d+)", text)[1])


def kernel_of(page):
    return psutil.Process(reading("pid", page.locator(".tf").inner_text()))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_addresses_compression_and_caching(server):
    assert server.url.startswith("http://127.0.0.1:")
    page = fetch(f"{server.url}ja/cards/reach.html")
    assert '<html lang="ja"' in page.text
    assert page.headers["Content-Encoding"] == "gzip"
    assert "Set-Cookie" not in page.headers
    for other in ("ja/cards/reach", "voila/render/ja/cards/reach.ipynb"):
        assert fetch(server.url + other).text == page.text
    assert fetch(page.url, headers={"Accept-Encoding": "identity"}).text == page.text
    assert fetch(page.url, headers={"If-None-Match": page.headers["Etag"]}).status_code == 304
    assert fetch(server.url.rstrip("/")).url == server.url
    assert fetch(f"{server.url}en/").url == f"{server.url}en/guide/home.html"
    missing = fetch(f"{server.url}en/cards/nothing.html")
    assert missing.status_code == 404
    assert 'href="/rules/"' in missing.text


@pytest.mark.parametrize(
    "path",
    [
        "api/kernels",
        "api/contents",
        "voila/tree",
        "voila/api/contents",
        "voila/files/book.toml",
        "book.toml",
        "en/house/probe.ipynb",
        "assets/..%2Fpages.py",
        "voila/static/..%2Ftree.html",
    ],
)
def test_no_file_or_list_of_kernels_is_offered(server, path):
    assert fetch(server.url + path).status_code in (403, 404)


def test_a_visitor_can_only_call_the_actions_of_their_own_widgets(server):
    with live_page(server.url, PROBE) as page:
        assert "count=0" in page.act(["close"])
        assert "count=1" in page.act(["add"])
    for message in (
        {"header": {"msg_type": "execute_request"}, "content": {"code": "1"}},
        {"panel": 0, "data": {"method": "update", "state": {"html": "changed"}}},
        {"panel": 1, "data": {"content": {"act": ["add"]}}},
    ):
        with live_page(server.url, PROBE) as page, pytest.raises(ConnectionClosed, match="1008"):
            page.socket.send(json.dumps(message))
            page.receive()
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(f"{server.url}live/en/{PROBE}", origin="http://elsewhere.invalid")


def test_messages_cannot_pile_up_behind_a_busy_kernel(server):
    with live_page(server.url, PROBE) as page, pytest.raises(ConnectionClosed, match="Too many"):
        for _ in range(20):
            page.socket.send(json.dumps({"panel": 0, "data": {"content": {"act": ["spin"]}}}))
        page.receive()


def test_crawlers_and_pages_without_widgets_take_no_kernel(server):
    with live_page(server.url, PROBE, user_agent_header="Mozilla/5.0 (compatible; Googlebot/2.1)") as page:
        assert page.opening == {"notice": "full"}
    with live_page(server.url, "house/plain") as page:
        assert "panels" not in page.opening


def test_tabs_share_nothing_are_capped_and_free_their_kernels(browser, server):
    with Visitor(browser, server.url) as visit:
        tabs = [visit(PROBE, language) for language in ("en", "ja", "ko", "en", "en")]
        texts = [tab.locator(".tf").inner_text() for tab in tabs]
        assert len({reading("draw", text) for text in texts}) == CAP
        assert "count=0 ja" in texts[1]
        kernels = [kernel_of(tab) for tab in tabs]
        assert all(kernel.nice() > server.process.nice() for kernel in kernels)

        press(tabs[4], "spin")
        spun = time.monotonic()
        for count, tab in enumerate(tabs[:2], 1):
            tab.bring_to_front()
            for _ in range(count):
                tap(tab.get_by_role("button", name="add"))
            with tab.expect_download() as download:
                press(tab, "save")
            settle(tab)
            assert download.value.path().read_bytes() == f"命中 {count}".encode()
            assert tab.evaluate("navigator.clipboard.readText()") == f"전위 {count}"

        # A kernel that is only busy is not a lost connection.
        tabs[4].wait_for_timeout(max(0, spun + 10 - time.monotonic()) * 1000)
        expect(tabs[4].locator(".tf[data-busy]")).to_be_attached()
        expect(tabs[4].locator(".notice")).to_be_hidden()

        late = visit(PROBE, live=False)
        expect(late.locator(".notice")).to_have_attribute("data-kind", "full")
        expect(late.get_by_role("heading", name="Probe")).to_be_visible()
        for tab in tabs:
            tab.close()
        eventually(lambda: not any(map(is_running, kernels)))
        press(late, "Resume")
        wait_until_live(late)


def test_a_dead_kernel_gives_a_notice_and_one_click_resumes(browser, server):
    with Visitor(browser, server.url) as visit:
        page = visit(PROBE)
        # The second time the warmed parent dies, which takes its kernels with it.
        for victim in (lambda kernel: kernel, psutil.Process.parent):
            victim(kernel_of(page)).kill()
            expect(page.locator(".notice")).to_have_attribute("data-kind", "lost")
            expect(page.get_by_role("heading", name="Probe")).to_be_visible()
            press(page, "Resume")
            wait_until_live(page)
            press(page, "add")
            expect(page.locator(".tf")).to_contain_text("count=1")


@contextmanager
def nginx(folder, upstream, sockets=40):
    port = free_port()
    site = NGINX_CONFIGURATION.read_text().replace("listen 80;", f"listen 127.0.0.1:{port};")
    site = site.replace("127.0.0.1:8866", urlsplit(upstream).netloc)
    site = site.replace("threefronts 40;", f"threefronts {sockets};")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {paths}\n{site} }}")
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([program, "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]) as process:
        try:
            eventually(lambda: process.poll() is not None or is_listening(port))
            yield f"http://127.0.0.1:{port}/rules/", process
        finally:
            process.terminate()


def test_behind_nginx_links_and_widgets_work_and_a_dropped_connection_is_noticed(browser, server, tmp_path):
    with nginx(tmp_path, server.url) as (url, proxy), Visitor(browser, url, locale="ko-KR") as visit:
        page = visit.context.new_page()
        page.goto(url)
        expect(page).to_have_url(f"{url}ko/guide/home.html")
        wait_until_live(page)
        page.locator("#contents details:has(a[href$='house/probe.html']) summary").click()
        page.get_by_role("link", name="Probe").click()
        expect(page).to_have_url(f"{url}ko/{PROBE}.html")
        wait_until_live(page)
        press(page, "add")
        expect(page.locator(".tf")).to_contain_text("count=1 ko")
        kernel = kernel_of(page)
        proxy.kill()
        expect(page.locator(".notice")).to_have_attribute("data-kind", "lost")
        eventually(lambda: not is_running(kernel))


def test_behind_nginx_text_arrives_however_many_sockets_one_address_holds(server, tmp_path):
    with (
        nginx(tmp_path, server.url, sockets=2) as (url, _proxy),
        live_page(url, PROBE),
        live_page(url, PROBE),
    ):
        assert fetch(f"{url}en/house/plain.html").status_code == 200
        with pytest.raises(InvalidStatus, match="503"):
            open_socket(f"{url}live/en/{PROBE}")


def test_without_forking_kernels_work_and_idle_ones_are_culled(folder):
    with serving(folder, fork=False, idle_minutes=0.05) as server, live_page(server.url, PROBE) as page:
        kernel = psutil.Process(reading("pid", page.act(["add"])))
        assert kernel.ppid() == server.process.pid
        assert page.receive() == {"notice": "lost"}
        eventually(lambda: not is_running(kernel))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_leaves_no_process(folder, number):
    with ExitStack() as stack:
        server = stack.enter_context(serving(folder, render_ahead=True))
        page = stack.enter_context(live_page(server.url, PROBE))
        page.socket.send(json.dumps({"panel": 0, "data": {"content": {"act": ["spin"]}}}))
        family = server.family()
        assert len(family) >= 3
        server.process.send_signal(number)
        assert server.process.wait(30) == (-number if number == signal.SIGKILL else 0)
        eventually(lambda: not any(map(is_running, family)), seconds=10)
