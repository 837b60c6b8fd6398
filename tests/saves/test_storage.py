import pytest

from tests.saves.corpus import BROWSER, storage
from tests.saves.reading import Page, reworded
from threefronts.rules.language import speaking


@pytest.fixture(params=BROWSER["pages"], ids=lambda page: f"{page['address']}-{page['tab']}")
def stored(request):
    with speaking(request.param["language"]):
        yield request.param


def test_a_page_resumes_and_after_a_reload_still_has_all_that_it_kept(stored):
    page = Page(stored["address"], *storage(stored))
    assert page.shows() == reworded(stored["shows"])
    reloaded = Page(stored["address"], *page.storage)
    assert reloaded.shows() == reworded(stored["shows"])
    if "earlier" in stored:
        assert list(reloaded.earlier()) == [without_a_guess(reworded(shown)) for shown in stored["earlier"]]


def without_a_guess(shown):
    """The players of the unfinished drafts have no members yet, and that release showed the opponents."""
    is_guessed = shown.get("document", {}).get("title") == "Unfinished"
    return {name: part for name, part in shown.items() if not (is_guessed and name == "players")}
