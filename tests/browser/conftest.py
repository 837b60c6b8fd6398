"""`visit` opens pages of the served site and, in a second run of the test, of the static one."""

import os

import pytest
from playwright.sync_api import expect

from tests.support.browser import Regular, Visitor, chromium
from tests.support.servers import build_once, hosting, serving

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture(scope="session")
def served_url(request):
    if "PYTEST_XDIST_WORKER" in os.environ:
        # The build renders every page in one go, which the workers would each do a page at a time.
        request.getfixturevalue("static_folder")
    with serving() as server:
        yield server.url


@pytest.fixture(scope="session")
def static_folder(tmp_path_factory):
    run = tmp_path_factory.getbasetemp()
    out = (run.parent if "PYTEST_XDIST_WORKER" in os.environ else run) / "host" / "rules"
    build_once(out)
    return out


@pytest.fixture(scope="session")
def static_url(static_folder):
    with hosting(static_folder.parent) as url:
        yield f"{url}{static_folder.name}/"


@pytest.fixture(params=["served", "static"])
def site_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture(scope="session")
def regular(browser, static_url):
    with Regular(browser, static_url) as visitor:
        yield visitor


@pytest.fixture(params=["served", "static"])
def visit(request, browser):
    """`visit("cards/reach", language="en", width=1280)` is a tab whose widgets are live."""
    if request.param == "served":
        with Visitor(browser, request.getfixturevalue("served_url")) as visitor:
            yield visitor
    else:
        yield (visitor := request.getfixturevalue("regular"))
        visitor.forget()
