import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

from tests.support.editions import write_notebook
from tests.support.friday import write_cells
from tests.support.grail import OURS
from threefronts.book.cli import main
from threefronts.book.contents import Book
from threefronts.book.house import load_book
from threefronts.book.site.articles import article
from threefronts.book.site.pages import Site
from threefronts.book.site.search import search_entries
from threefronts.rules import odds_table, sample
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.registry import game_of
from threefronts.widgets.course.rulings import RulingsSheet
from threefronts.widgets.edition import EDITION
from threefronts.widgets.prep.printables import rules_summary
from threefronts.widgets.reference.faq import faq
from threefronts.widgets.reference.quick import rules_in_brief
from threefronts.widgets.rulebook import rulebook_for


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "book"
    for name in ("house/second wind", "other/Second-Wind", "house/secret", "../outside"):
        write_notebook(folder / f"{name}.ipynb", name)
    (folder / "link.ipynb").symlink_to(tmp_path / "outside.ipynb")
    (folder / "bad.toml").write_text('game = "chess"')
    shutil.copy(Path(__file__).parents[1] / "data" / "cards.toml", folder / "friday.toml")
    return folder


def load(folder, settings):
    (folder / "book.toml").write_text(settings, "utf-8-sig")
    return load_book(folder)


def test_only_what_is_listed_is_in_the_book(folder):
    book = load(
        folder,
        'title = "金曜卓"\nnotebooks = ["house/second wind.ipynb"]\nencounters = ["friday.toml"]\n'
        'rulings.grail.turn_rounding = "Down"',
    )
    assert book.title == "金曜卓"
    assert [(page.address, page.own) for page in book.pages if page not in Book().pages] == [
        ("house/second-wind", True)
    ]
    assert book.edition.rulings == {"grail": {"turn_rounding": "down"}}
    assert [document["game"] for document in book.edition.encounters] == ["cards"]


def test_a_groups_own_attack_rule_reaches_every_widget(folder, monkeypatch):
    settings = "\n".join(["[rulings.grail]", *(f'{name} = "{text}"' for name, text in OURS.items())])
    monkeypatch.setattr(EDITION, "rulings", json.loads(json.dumps(load(folder, settings).edition.rulings)))
    sheet = RulingsSheet("grail")
    assert "2*strength - target.endurance" in sheet.html
    bridge = sample("grail", "bridge")
    assert odds_table(sheet.ruled(bridge)).attacks == odds_table(bridge.with_rulings(**OURS)).attacks
    assert odds_table(sheet.ruled(bridge)).attacks != odds_table(bridge).attacks
    assert not game_of(bridge).caveat_under(sheet.rulings)
    sheet.write("physical_damage", "")
    assert sheet.rulings.physical_damage == "stand-in"
    sheet.reset()
    assert sheet.rulings.physical_damage == OURS["physical_damage"]


def test_no_folder_or_no_setting_is_the_book_as_it_ships(folder):
    assert load_book(None) == load(folder, "") == Book()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("title = ", r"book\.toml: This is not valid TOML"),
        ("title = “Friday”", "a curly quote"),
        ('titel = "x"', "titel.*title"),
        ("[rulings.card]", "rulings: .*card.*cards"),
        ('rulings.grail.turn_rounding = "sideways"', "rulings: grail: turn_rounding: .*up, down"),
        ('rulings.grail.magic_attack = "dice + magci"', "rulings: grail: magic_attack: .*“magic”"),
        ('notebooks = "house/secret.ipynb"', "notebooks: Write a list"),
        ('notebooks = ["house/none.ipynb"]', "no file “house/none.ipynb”"),
        ('notebooks = ["../outside.ipynb"]', "outside the book"),
        ('notebooks = ["link.ipynb"]', "outside the book"),
        ('notebooks = ["friday.toml"]', "friday.toml: This is not a Jupyter notebook"),
        ('notebooks = ["house/second wind.ipynb", "other/Second-Wind.ipynb"]', "Rename one"),
        ('games = ["chess"]', "games: .*chess.*cards, occult, grail"),
        ("languages = []", "languages: Write a list of one or more of these: en, ja, ko"),
        ('chapters = ["house/secret.ipynb"]', "chapters: “house/secret.ipynb” is not a page of this edition"),
        ('encounters = ["bad.toml"]', r"bad\.toml: game: .*chess"),
    ],
)
def test_a_bad_setting_is_named(folder, settings, message):
    with pytest.raises(InputError, match=message):
        load(folder, settings)


def test_a_folder_without_settings_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"book\.toml.*threefronts lab"):
        load_book(tmp_path)


def test_a_cell_that_fails_is_named_without_a_traceback(folder):
    write_notebook(folder / "sums.ipynb", "Sums", "1 / 0")
    book = load(folder, 'notebooks = ["sums.ipynb"]')
    with pytest.raises(InputError, match=r"^.*sums\.ipynb: cell 2 \(“1 / 0”\): Zero"):
        article(next(page for page in book.pages if page.own), "en", book.edition)


def test_a_sheet_that_suits_two_games_gets_advice_that_fits_its_reader(folder, capsys):
    sheet = folder / "both.csv"
    sheet.write_text("name,side,row,hp,lane,accuracy\nRen,party,front,9,1,3\nOni,enemy,front,9,1,3")
    with pytest.raises(InputError, match=r"Add a column that only one of them has\.$"):
        load(folder, 'encounters = ["both.csv"]')
    assert (main(["odds", str(sheet), "--lang", "en"]), "--game" in capsys.readouterr().err) == (2, True)
    sheet.write_text(sheet.read_text().replace("accuracy", "accuracy,evasion").replace(",3", ",3,0"))
    assert load(folder, 'encounters = ["both.csv"]').edition.encounters[0]["game"] == "occult"


def test_an_edition_without_a_game_has_none_of_its_pages_or_encounters(folder):
    book = load(folder, 'games = ["grail"]\nencounters = ["friday.toml"]')
    assert {page.folder for page in book.pages} == {"guide", "grail"}
    assert "guide/compare" not in [page.address for page in book.pages]
    assert book.edition.encounters == []


@pytest.mark.parametrize(
    ("cell", "remark"),
    [
        ("import warnings\nwarnings.warn('Careful')", "warning is not published: .*Careful"),
        ("from IPython.display import Javascript\nJavascript('1')", "kind application/javascript"),
        ("import ipywidgets\nipywidgets.interact(lambda n: 1 / n, n=0);", "ZeroDivisionError"),
        ("import ipywidgets\nipywidgets.Label('$a_b_c$')", "Double subscript"),
    ],
)
def test_what_a_page_cannot_show_is_named(folder, cell, remark):
    write_notebook(folder / "odd.ipynb", "Odd", cell)
    book = load(folder, 'notebooks = ["odd.ipynb"]')
    rendered = article(next(page for page in book.pages if page.own), "en", book.edition)
    [told] = rendered["remarks"]
    assert re.search(rf"odd\.ipynb: cell 2 .*{remark}", told)
    assert "UserWarning" not in rendered["html"]


def test_a_cell_that_is_meant_to_fail_shows_its_error_and_stops_no_widget(folder):
    failing = nbformat.v4.new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]})
    widget = nbformat.v4.new_code_cell("import ipywidgets\nipywidgets.IntSlider()")
    nbformat.write(nbformat.v4.new_notebook(cells=[failing, widget]), folder / "odd.ipynb")
    book = load(folder, 'notebooks = ["odd.ipynb"]')
    [page], site = [page for page in book.pages if page.own], Site(book, "served")
    assert "ZeroDivisionError: division by zero" in site.html(page, "en")
    assert site.facts(page, "en")["cells"] == [widget.source]


def published(folder, *cells):
    """The site, and its one house page."""
    write_cells(folder / "odd.ipynb", *cells)
    book = load(folder, 'notebooks = ["odd.ipynb"]')
    [page] = [page for page in book.pages if page.own]
    return Site(book, "served"), page


def test_a_picture_is_published_or_reported_however_html_names_it(folder):
    names = ["a.png", "b c.png", "d.png", "e.png", "f.png", "g.png"]
    for name in (*names, "private.png"):
        (folder / name).write_text(name)
    site, page = published(
        folder,
        """md
<img srcset="a.png, b%20c.png 2x,gone.png 3x"> <!-- <img src="private.png"> --> url(private.png)
<p style="background: url( 'd.png' ), url(../outside.ipynb); filter: url(#blur)">x</p>
<svg><image xlink:href="e.png"/></svg> <table background="f.png"></table>""",
        "%%html\n<style>.map > b { background: URL(g.png) }</style> url(private.png)",
    )
    links = site.links(page, "en")
    assert sorted(content.decode() for content in links.files.values()) == names
    html = re.sub(r"\.\./\.\./files/\w+", "~", links.html).replace("&#34;", '"')
    assert 'srcset="~/a.png, ~/b%20c.png 2x,"' in html
    assert 'url("~/d.png"), none; filter: url(#blur)' in html
    assert '<style>.map > b { background: url("~/g.png") }</style>' in html
    gone, outside = site.remarks([page])
    assert re.search("cell 1 .*gone.png.*no such file", gone) and "It is outside" in outside


def test_a_cells_html_ends_with_the_cell(folder):
    site, page = published(
        folder,
        'md\n<font color="red">Careful <a name="here"/>',
        "md\n<details><summary>Spoiler</summary>The butler",
        "md\n</div></article>\n\n<style>p { display: none }</style>",
        "md\n```mermaid\ngraph LR\n```\n\n<!-- unfinished",
        "%%html\n<center><b>Loud",
        "import ipywidgets\nipywidgets.HTML('<div><i>Open')",
        "md\nPlain",
    )
    html = site.html(page, "en")
    assert BeautifulSoup(html, "html.parser").select("article > p")[-1].text == "Plain"
    for name in ("font", "a", "details", "div", "article", "center", "b", "i"):
        assert len(re.findall(f"<{name}[ >]", html)) == html.count(f"</{name}>"), name
    assert "<style>" not in html
    style, mermaid = site.remarks([page])
    assert re.search("cell 3 .*<style>", style) and re.search("cell 4 .*Mermaid", mermaid)


def test_the_home_page_speaks_only_of_the_games_that_are_kept(folder):
    book = load(folder, 'games = ["grail"]')
    home = Site(book, "static").article(book.pages[0], "en")
    assert "Grail War" in home["html"] and not home["widget_cells"]
    assert not re.search("three (Japanese|side)|Card Academy|Occult", home["html"])


def test_the_books_line_for_a_rule_of_an_edited_chapter_is_marked(folder, monkeypatch):
    write_notebook(folder / "occult" / "damage.ipynb", "Our damage")
    book = load(folder, 'chapters = ["occult/damage.ipynb"]')
    rules = {rule.id for rule in rulebook_for("occult").rules if rule.chapter == "damage"}
    marked = {e["id"] for e in search_entries(book, "en") if e.get("standing") == ["edited", "Edited"]}
    assert marked == {*rules, "occult/damage"}
    monkeypatch.setattr(EDITION, "edited", book.edition.edited)
    assert rules_in_brief("occult").count("tf-is-edited") == len(rules) > 0
    assert faq("occult").count("tf-is-edited") == len(rules & {*rulebook_for("occult").questions.faq}) > 0
    assert rules_summary(sample("occult", "duel"))[1].count("<sup>¶</sup>") == len(rules)


def test_a_comment_in_markdown_is_not_published(folder):
    site, page = published(folder, "md\n# Inn\n<!-- The butler -->\n\nA **quiet** place <!-- The butler -->")
    [entry] = [entry for entry in search_entries(site.book, "en") if entry["id"] == page.address]
    assert entry["text"] == ["Inn A quiet place"]
    assert "butler" not in site.html(page, "en")
