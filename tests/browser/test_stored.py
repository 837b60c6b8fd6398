"""A browser that still holds what an earlier release stored in it."""

from urllib.parse import urlsplit

from tests.saves.corpus import BROWSER, storage
from tests.saves.reading import parts_of, reworded
from tests.support.browser import Visitor, settle, wait_until_live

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
