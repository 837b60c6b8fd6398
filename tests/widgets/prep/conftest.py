import pytest

from tests.support.tabs import Browser
from threefronts.widgets.prep.desk import PrepDesk


@pytest.fixture
def browser():
    return Browser()


@pytest.fixture
def open_desk(browser):
    """A tab with a prep desk in it."""

    def opened(game_id="cards", **options):
        tab = browser.tab(**options)
        tab.open(PrepDesk(game_id))
        return tab

    return opened
