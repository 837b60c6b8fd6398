"""The product on the oldest versions that pyproject.toml allows, really installed."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

import openpyxl
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version
from playwright.sync_api import expect

from tests.support.browser import Visitor, move_a_slider
from tests.support.editions import write_notebook
from tests.support.servers import hosting, jupyterlab, serving

ROOT = Path(__file__).parents[2]
LUCK = 'from ipywidgets import interact\n_ = interact(lambda luck=3: print(f"Luck doubles to {2 * luck}"))'


def uv(*arguments):
    return subprocess.check_output([sys.executable, "-m", "uv", "--quiet", *arguments], text=True)


def threefronts(python, *arguments):
    return subprocess.check_output([python, "-P", "-m", "threefronts.book", *arguments], text=True)


def install_floors(folder):
    python = folder / "bin" / "python"
    uv("venv", "--python", sys.executable, folder)
    lowest = ["--resolution=lowest-direct", "--only-binary=:all:", "-r", ROOT / "pyproject.toml"]
    uv("pip", "install", "--python", python, *lowest)
    uv("pip", "install", "--python", python, "--no-deps", "--reinstall", ROOT)
    return python


def floors_not_installed(python):
    listed = json.loads(uv("pip", "list", "--python", python, "--format=json"))
    installed = {canonicalize_name(package["name"]): Version(package["version"]) for package in listed}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return {
        str(wanted): str(version)
        for wanted in map(Requirement, project["dependencies"])
        if (version := installed[canonicalize_name(wanted.name)])
        not in [Version(bound.version) for bound in wanted.specifier if bound.operator == ">="]
    }


def write_workbook(path):
    book = openpyxl.Workbook()
    for row in ("name side row lane hp", "佐藤 party 1 1 20", "Goblin enemy 1 1"):
        book.active.append(row.split())
    book.active.merge_cells("E2:E3")
    book.save(path)


def use_a_site(browser, url):
    with Visitor(browser, url) as visit:
        move_a_slider(visit("cards/reach", "ja"))
        page = visit("house/luck")
        page.get_by_role("slider").press("ArrowRight")
        expect(page.get_by_text("Luck doubles to 8")).to_be_visible()


# One test, so that one worker installs them once.
@pytest.mark.timeout(600)
def test_the_floors_read_a_workbook_serve_build_and_open_the_lab(browser, tmp_path, monkeypatch):
    python = install_floors(tmp_path / "floors")
    # A newer Python has no wheels of some floors.
    assert sys.version_info >= (3, 12) or floors_not_installed(python) == {}
    # Pages that newer libraries have rendered would otherwise be used again.
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    write_workbook(tmp_path / "party.xlsx")
    assert "佐藤" in threefronts(python, "odds", tmp_path / "party.xlsx")

    edition = tmp_path / "edition"
    write_notebook(edition / "luck.ipynb", "Luck", LUCK)
    (edition / "book.toml").write_text('notebooks = ["luck.ipynb"]')
    with serving(edition, python) as server:
        use_a_site(browser, server.url)

    threefronts(python, "build", tmp_path / "site", "--book", edition)
    with hosting(tmp_path / "site") as url:
        use_a_site(browser, url)

    with jupyterlab(tmp_path, "en", python) as url, Visitor(browser, url) as visit:
        page = visit.context.new_page()
        page.goto(f"{url}lab/tree/cards/reach.ipynb?token=test")
        move_a_slider(page)
