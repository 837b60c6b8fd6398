"""A browser that still holds what an earlier release stored in it."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.saves.corpus import BROWSER, storage
from tests.saves.reading import parts_of, reworded
from tests.support.browser import Visitor, settle, tap, wait_until_live

_FILL = """([local, session]) => {
  for (const [place, kept] of [[localStorage, local], [sessionStorage, session]]) {
    place.clear();
    Object.assign(place, kept);
  }
}"""


def assert_each_resumes(browser, url, prefix, pages):
    with Visitor(browser, url) as visitor:
        page = visitor.context.new_page()
        page.route("**/blank", lambda route: route.fulfill(body="", content_type="text/html"))
        for stored in pages:
            page.goto(f"{url}blank")
            page.evaluate(_FILL, storage(stored, prefix))
            page.goto(f"{url}{stored['language']}/{stored['address']}.html", timeout=90_000)
            wait_until_live(page)
            settle(page)
            expected = reworded(stored["shows"])
            if document := expected.pop("document", None):
                assert page.locator(".tf-prep-title").input_value() == document["title"]
            assert parts_of(page.locator("article").inner_html()) == expected


def test_each_page_of_the_served_site_resumes(browser, served_url):
    pages = {page["address"]: page for page in reversed(BROWSER["pages"])}
    assert_each_resumes(browser, served_url, "threefronts.", pages.values())


def test_a_static_site_under_a_subpath_resumes(browser, static_url):
    pages = [page for page in BROWSER["pages"] if page["address"] == "grail/fight" and page["tab"] != "new"]
    assert_each_resumes(browser, static_url, f"threefronts{urlsplit(static_url).path}.", pages)


def test_a_backup_is_restored_in_an_empty_browser(browser, served_url, visit, tmp_path):
    page = visit("grail/fight")
    reminder = page.locator(".needs-backup")
    expect(reminder).to_be_hidden()
    for _ in range(3):
        tap(page.get_by_role("button", name="Next", exact=True))
    log = page.get_by_role("log").inner_text()
    reminder.get_by_role("link").click()
    expect(page.locator(".tf-verdict")).to_have_text("Only in this browser: 1 saved fight")
    with page.expect_download() as saved:
        tap(page.get_by_role("button", name="Save a backup"))
    saved.value.save_as(file := tmp_path / saved.value.suggested_filename)
    expect(page.locator("html")).not_to_have_attribute("data-needs-backup", "")
    with Visitor(browser, served_url) as elsewhere:
        page = elsewhere("guide/backup")
        page.locator("input[type=file]").set_input_files(file)
        expect(page.locator("[data-key=report]")).to_contain_text("Added: 1 saved fight")
        page = elsewhere("grail/fight")
        expect(page.get_by_role("log")).to_have_text(log, use_inner_text=True)
        expect(page.locator(".needs-backup")).to_be_hidden()
