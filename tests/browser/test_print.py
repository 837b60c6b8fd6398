import io
from dataclasses import replace

import pytest
from pypdf import PdfReader

from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.kinds import OneOf, fold
from threefronts.rules.core.registry import game_ids
from threefronts.rules.language import LANGUAGES, speaking
from threefronts.widgets.kit.assets import stylesheet
from threefronts.widgets.kit.markup import join
from threefronts.widgets.prep.desk import PrepDesk
from threefronts.widgets.rulebook import rulebook_for

A4_POINTS = (595, 842)
PRINTED_WIDTH = 703
COLORS = """[...document.querySelectorAll("body *")].flatMap((element) => {
  const style = getComputedStyle(element);
  return [style.color, style.backgroundColor, style.borderTopColor, style.fill, style.stroke];
}).filter((color) => color !== "none" && !/^rgba?\\((\\d+), \\1, \\1[,)]/.test(color))"""


@pytest.fixture(scope="module")
def paper(browser):
    with browser.new_context(viewport={"width": PRINTED_WIDTH, "height": 1000}) as context:
        yield context.new_page()


def printed(paper, desk, name, language):
    """The text of a printable, which must be black and white on A4."""
    content = join(desk.printable(name)[1])
    paper.set_content(
        f"<!doctype html><html class=tf-paper lang={language}><style>{stylesheet()}</style>{content}"
    )
    assert paper.evaluate("document.documentElement.scrollWidth") <= PRINTED_WIDTH, name
    assert not set(paper.evaluate(COLORS)), name
    pages = PdfReader(io.BytesIO(paper.pdf(prefer_css_page_size=True))).pages
    assert len(pages) <= (1 if name in ("summary", "aid") else 2), name
    assert (pages[0].mediabox.width, pages[0].mediabox.height) == pytest.approx(A4_POINTS, abs=1)
    return paper.inner_text("body"), pages[0].extract_text()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game_id", game_ids())
def test_printables_are_black_and_white_a4_and_the_summary_is_one_page(paper, game_id, language):
    with speaking(language):
        desk = PrepDesk(game_id)
        keys = keys_of(desk.game.rulings_type)
        others = {
            name: list(key.kind.labels)[-1] for name, key in keys.items() if isinstance(key.kind, OneOf)
        }
        desk.edit(replace(desk.encounter, title="Tonight").with_rulings(**others))

        summary = fold(printed(paper, desk, "summary", language)[0])
        assert all(fold(rule.line) in summary for rule in rulebook_for(game_id).rules)
        assert all(fold(keys[name].kind.labels[value]) in summary for name, value in others.items())
        for name in ("sheet", "handout"):
            shown, in_pdf = printed(paper, desk, name, language)
            assert "Tonight" in in_pdf and all(one.name in shown for one in desk.encounter.combatants)
        assert desk.encounter.combatants[0].name in printed(paper, desk, "aid", language)[0]
