"""A GM's notebooks are published as JupyterLab showed them, by `serve` and by `build`."""

import re
import subprocess
import sys
import zlib
from base64 import b64encode
from contextlib import suppress
from urllib.parse import unquote

import nbformat
import pytest
from playwright.sync_api import expect

from tests.support.browser import Visitor, move_a_slider, wait_until_live
from tests.support.friday import PRIVATE, write_friday
from tests.support.inspection import cut_off
from tests.support.servers import hosting, running
from tests.support.sockets import fetch
from threefronts.book.lab import write_folder
from threefronts.widgets.rulebook import SKILL_LIST

COMMAND = [sys.executable, "-m", "threefronts.book"]
REMARKS = [
    r"critical hits\.ipynb: cell 2 \(“## What are the odds\?”\): The formula \$a_b_c\$ .*Double subscript",
    r"session zero\.ipynb: cell 2 .*“house/plot\.ipynb”: This notebook is not published",
    r"session zero\.ipynb: cell 2 .*“house/gone\.ipynb”: .*no such file",
    r"session zero\.ipynb: cell 2 .*“#No-such-heading”: .*no such heading",
    r"session zero\.ipynb: cell 2 .*“\.\./outside\.png”: It is outside",
    r"session zero\.ipynb: cell 2 .*“art/link\.png”: It is outside",
    r"session zero\.ipynb: cell 2 .*“art/linked/outside\.png”: It is outside",
]


def check_remarks(told, remarks=REMARKS):
    lines = [line for line in told.splitlines() if "font cache" not in line]
    assert len(lines) == len(remarks), told
    for line, remark in zip(lines, remarks, strict=True):
        assert re.search(remark, line)


def check_nothing_private(contents):
    for name, content in contents.items():
        with suppress(zlib.error):
            content = zlib.decompress(content)
        assert PRIVATE not in content and b64encode(PRIVATE)[:20] not in content, name


def check_the_page(page):
    article = page.locator("article")
    expect(page).to_have_title(re.compile("^Critical hits on 2d6 ·"))
    expect(page.locator("#contents [aria-current=page]")).to_have_text("Critical hits on 2d6")

    # Three pictures, then plots by matplotlib, pandas and sympy.
    widths = "images => Promise.all(images.map((image) => image.decode().then(() => image.naturalWidth)))"
    pictures = article.locator("img:not([data-stock-widget] *)").evaluate_all(widths)
    assert pictures[:3] == [120, 80, 50] and len(pictures) == 6 and min(pictures[3:]) > 300

    prose = article.locator("> p")
    assert [rows.locator("mtr").count() for rows in prose.locator("mtable").all()] == [2, 2]
    expect(prose.locator("math[display=block]")).to_have_count(4)
    expect(prose.locator("math:not([display])")).to_have_text(["r", "w1∗w2∗w3<9"])
    expect(article.locator(".math-error")).to_have_text("$a_b_c$")
    expect(article).to_contain_text("A potion costs $5 and a scroll $20.")

    results = article.locator(".result")
    expect(results.filter(has_text="first").locator(".output")).to_have_text(
        ["first", "Damage is 2r at most", "last"]
    )
    expect(results.locator(".latex mfrac:not([data-stock-widget] *)")).to_have_count(1)
    expect(results.locator("table.dataframe td").first).to_have_css("text-align", "end")

    slider, box = article.locator("[data-stock-widget] > :not(.still)").all()
    expect(slider.locator(".widget-label math")).to_have_text("τ")
    expect(slider.locator("mfrac")).to_have_text("712")
    slider.get_by_role("slider").press("ArrowRight")
    expect(slider.locator("mfrac")).to_have_text("512")
    expect(slider.locator("strong")).to_have_text("8 or more")
    expect(slider.locator(".jp-RenderedMarkdown math")).to_have_text("HP")
    expect(slider.locator("img")).to_have_js_property("naturalWidth", 120)
    expect(box.locator("math")).to_have_text(["2n", "n2"])
    expect(box.locator("img")).to_have_js_property("naturalWidth", 120)
    expect(box.locator("img")).to_have_css("background-image", re.compile(r"/files/\w+/map"))
    expect(box.locator(".fa-dice")).to_have_css("font-family", re.compile("Font Awesome"))
    expect(box.locator(".widget-label", has_text="Behind")).to_have_css("display", "none")
    for result in results.all():
        assert not re.search(r"\$|\\|<Figure|None|hidden value", result.inner_text())


def check_the_links(page, url):
    def follow(name, address):
        page.locator("article").get_by_role("link", name=name, exact=True).first.click()
        expect(page).to_have_url(f"{url}en/{address}")

    follow("the odds", "house/critical-hits.html#section-1")
    expect(page.locator(":target")).to_have_text("What are the odds?")
    follow("loot table", "house/loot.html#heading-2")
    expect(page.locator("#heading-2")).to_have_text("Rare finds")
    expect(page.locator("article img")).to_have_js_property("naturalWidth", 120)
    # The other notebook's `init_printing()` has not come here.
    expect(page.locator(".result")).to_have_text(["[y/2]", "Rolled", "'item,price'"])
    follow("Back", "house/critical-hits.html")
    handout = page.get_by_role("link", name="handout").evaluate("link => link.href")
    assert fetch(handout).text == "Meet at the inn."
    follow("our first session", "house/session-zero.html")
    expect(page.locator("article a[href], article img[src]")).to_have_text(["Reach", "crits"])
    follow("crits", "house/critical-hits.html#section-1")
    follow("reach", "cards/reach.html#cards.reach")


def read_the_edition(browser, url):
    with Visitor(browser, url, java_script_enabled=False) as visit:
        page = visit("house/critical-hits", live=False)
        expect(page.locator(".still mfrac")).to_have_text(["712", "n2"])
    with Visitor(browser, url) as visit:
        page = visit("house/critical-hits")
        expect(page.locator("[data-stock-widget] .jupyter-widgets.widget-vbox")).to_have_count(
            2, timeout=90_000
        )
        check_the_page(page)
        page.set_viewport_size({"width": 375, "height": 800})
        assert not cut_off(page)
        check_the_links(page, url)


def test_served(browser, tmp_path):
    folder = write_friday(tmp_path)
    serve = [*COMMAND, "serve", "--no-browser", "--port", "0", "--book", folder]
    with (tmp_path / "told").open("w") as told, running(serve, stderr=told) as server:
        check_remarks((tmp_path / "told").read_text())
        read_the_edition(browser, server.url)
        page = fetch(f"{server.url}en/house/critical-hits.html").text
        published = re.search(r"\.\./\.\./(files/\w+/)map\.png", page)[1]
        names = (
            "villain.png",
            "plot.ipynb",
            "dice.py",
            "../book.toml",
            "../../outside.png",
            "..%2F..%2Foutside.png",
        )
        for place in ("", "house/", "en/house/", "files/", "files/house/", published):
            assert {fetch(server.url + place + name).status_code for name in names} == {404}
        pages = ["assets/search.json", *(f"ja/house/{name}.html" for name in ("loot", "session-zero"))]
        check_nothing_private({path: fetch(server.url + path).content for path in pages})


@pytest.mark.usefixtures("static_folder")
def test_built(browser, tmp_path):
    build = [*COMMAND, "build", out := tmp_path / "host" / "rules", "--book", write_friday(tmp_path)]
    check_remarks(subprocess.run(build, capture_output=True, text=True, check=True).stderr)
    published = {path.name for path in (out / "files").glob("*/*")}
    assert published == {"map.png", "old inn.png", "hand out.txt", "picture.png"}
    check_nothing_private({path: path.read_bytes() for path in out.rglob("*") if path.is_file()})
    with hosting(out.parent) as url:
        read_the_edition(browser, f"{url}rules/")


def test_the_starter_with_an_edited_chapter_one_game_and_one_language(browser, tmp_path):
    write_folder(folder := tmp_path / "mine", "ko")
    chapter = nbformat.read(folder / "occult" / "damage.ipynb", 4)
    chapter.cells.insert(1, nbformat.v4.new_markdown_cell("우리 탁에서는 대미지가 최소 1입니다."))
    nbformat.write(chapter, folder / "occult" / "damage.ipynb")
    with (folder / "book.toml").open("a", encoding="utf-8") as settings:
        settings.write('chapters = ["occult/damage.ipynb"]\ngames = ["occult"]\nlanguages = ["ko"]')
    build = [*COMMAND, "build", out := tmp_path / "site", "--book", folder]
    check_remarks(subprocess.run(build, capture_output=True, text=True, check=True).stderr, [])
    assert {path.relative_to(out).parent.as_posix() for path in out.glob("*/*/*.html")} == {
        "ko/guide",
        "ko/occult",
        "ko/house",
    }
    for path in out.glob("ko/*/*.html"):
        for target in re.findall(r'href="(\.\./[^"#]+)', path.read_text("utf-8")):
            assert (path.parent / unquote(target)).exists(), (path, target)

    with hosting(out) as url, Visitor(browser, url, locale="en-US") as visit:
        page = visit.context.new_page()
        page.goto(url)
        expect(page).to_have_url(f"{url}ko/guide/home.html")
        expect(page.locator(".tf-door")).to_have_count(1)

        def turn_to(address):
            page.locator(f'#contents a[href="../{address}.html"]').dispatch_event("click")
            expect(page).to_have_url(f"{url}ko/{address}.html")
            wait_until_live(page)

        turn_to("occult/damage")
        expect(page.locator("main .edited")).to_be_visible()
        expect(page.locator("article")).to_contain_text("최소 1입니다")
        move_a_slider(page)

        turn_to("house/example")
        name = page.locator("h1").inner_text()
        page.get_by_role("slider").press("End")
        expect(page.locator(".widget-output math")).to_have_text("⌊60÷4⌋=15")
        for picture in page.locator("article img").all():
            assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 300
        expect(page.locator("article img")).to_have_count(2)

        turn_to(f"occult/{SKILL_LIST}")
        expect(page.locator(".tf-skill-cards > li:has(.tf-is-house)")).to_contain_text(name)
        page.get_by_role("combobox", name="규칙 검색").fill(name)
        expect(page.locator("[role=option]:has(.tf-is-house)")).to_have_count(2)
