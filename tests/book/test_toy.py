"""The toy game as its author meets it: the commands, the contract, the manual, and likely mistakes."""

import json
import os
import re
import shutil
import sys
from dataclasses import MISSING, fields, replace

import pytest

from tests.support.plug_ins import forget_games, installed
from tests.support.servers import jupyterlab
from tests.support.tabs import Browser
from tests.support.toy import TOY, install_toy, python
from threefronts.book.cli import main
from threefronts.book.contents import Book, Page
from threefronts.book.contract.__main__ import main as contract
from threefronts.book.notebooks import read_notebook
from threefronts.book.site.pages import Site
from threefronts.rules import Adventure, Fight, InputError, export, sample, simulate, simulate_adventure
from threefronts.rules.adventure.document import read_adventure, write_adventure
from threefronts.rules.adventure.simulation import replay
from threefronts.rules.core.game import Game
from threefronts.rules.core.registry import game_by_id, game_ids
from threefronts.rules.files.load import load_encounter, read_encounter
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.widgets.fight.handoff import first_seats
from threefronts.widgets.fight.table import FightTable
from threefronts.widgets.guide import Guide
from threefronts.widgets.narration import narrate
from threefronts.widgets.prep.desk import PrepDesk
from threefronts.widgets.prep.printables import _page
from threefronts.widgets.reference.doors import game_doors

MANUAL = (TOY.parent.parent / "docs" / "adding-a-game.md").read_text("utf-8")
GARDEN = TOY / "snowballs" / "encounters" / "garden.toml"


def test_once_installed_it_keeps_the_contract_and_has_the_commands(tmp_path, monkeypatch):
    environment = install_toy(tmp_path / "installed")
    assert "snowballs" not in game_ids()

    def threefronts(*arguments):
        return python(environment, "-m", "threefronts.book", *arguments)

    checked = python(environment, "-m", "threefronts.book.contract", "snowballs")
    assert (checked.returncode, checked.stderr) == (0, "")

    sheet = tmp_path / "party.csv"
    threefronts("template", "snowballs", "--lang", "ja", "-o", sheet)
    header, first, *_rest = sheet.read_text("utf-8-sig").splitlines()
    assert (header, first) == (
        "名前,チーム,プレイヤー側,HP,Aim,開始時HP,登場,潜伏,メモ",
        "Fox,Mittens,true,12,2,,,,",
    )
    options = ["--fights", "200", "--seed", "1", "--json"]
    wins = [json.loads(threefronts("simulate", file, *options).stdout)["wins"] for file in (sheet, GARDEN)]
    assert wins[0] == wins[1] and 0 < wins[0]["Mittens"] == 200 - wins[0]["Scarves"] < 200

    for arguments, lack in [
        (["odds", sheet], "has no exact odds"),
        (["solve", sheet, "Fox", "Owl"], "has no exact odds"),
        (["export", sheet, "--to", "ccfolia"], "has no pieces"),
        (["balance", sheet, "--win-rate", "50", "--change", "attack"], "cannot be balanced by “attack”"),
    ]:
        refused = threefronts(*arguments)
        assert refused.returncode == 2 and f"Snowballs {lack}" in refused.stderr

    monkeypatch.setenv("PYTHONPATH", environment["PYTHONPATH"])
    with jupyterlab(tmp_path, "en"):
        notebooks = {path.stem for path in (tmp_path / "my book" / "snowballs").iterdir()}
    assert notebooks == {"throwing", "fight", "prep", "reference"}


def test_the_manual_quotes_the_toy():
    def text(path):
        written = path.read_text("utf-8")
        cells = json.loads(written)["cells"] if path.suffix == ".ipynb" else [{"source": written}]
        return "\n".join("".join(cell["source"]) for cell in cells)

    files = [text(path) for path in TOY.rglob("*") if path.suffix in (".py", ".toml", ".ipynb")]
    blocks = re.findall(r"(?s)```(?:python|toml|markdown)\n(.*?)```", MANUAL)
    assert blocks
    for block in blocks:
        pieces = [piece.strip() for piece in re.split(r"(?m)^ *\.\.\.$", block)]
        assert any(all(piece in file for piece in pieces) for file in files), block


def test_the_manual_lists_every_optional_part():
    rows = re.findall(r"(?m)^\|[^|]+\|([^|]*)\|([^|]*)\|$", MANUAL)[2:]
    for record, column in zip((Game, Guide), zip(*rows, strict=True), strict=True):
        optional = {f.name for f in fields(record) if (f.default, f.default_factory) != (MISSING, MISSING)}
        assert set(re.findall(r"`(\w+)`", " ".join(column))) == optional


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Puts a copy of the toy on the path. `edit(file, old, new)` changes it, as a new release would."""
    package = shutil.copytree(TOY / "snowballs", tmp_path / "snowballs", ignore=lambda *_: ["__pycache__"])
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def unload():
        for name in [name for name in sys.modules if name.partition(".")[0] == "snowballs"]:
            del sys.modules[name]
        forget_games()

    def change(name, old, new):
        written = (package / name).read_text("utf-8")
        assert old in written
        (package / name).write_text(written.replace(old, new), "utf-8")
        unload()

    with installed(snowballs="snowballs.manifest:GAME"):
        yield change
        unload()


def test_a_party_carries_its_chill_through_an_adventure(edit):
    adventure = Adventure.of([sample("snowballs", "garden")] * 2, "hp=2").with_member("Fox", hp=40)
    assert read_adventure(write_adventure(adventure)) == adventure
    results = simulate_adventure(adventure, 100, 1, cores=1)
    assert 0 < results.wins["Mittens"] < results.legs[0].passed
    first, second = replay(adventure, results.examples[2])
    assert [one.starting_hp for one in second.opening.combatants[:2]] == [
        hp and min(hp + 2, full) for hp, full in zip(first.state.hp, (40, 10), strict=False)
    ]
    assert second.state.winner == "Mittens"


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("rules.py", '"snowballs.out"', '"snowballs.outt"', "no rule “snowballs.outt”. Did you mean"),
        ("rules.py", '"snowballs.out"', '"out"', "no rule “out”. An id starts with its game's id"),
        ("rules.py", 'note("out"', 'note("cold"', "no words for the event “cold”"),
        ("guide.py", "return Log(", "Log(", "`tell` has no words for the event"),
        ("rules.py", "up_next: int = 0", "up_next: int = 0\n    sky: range = range(3)", "cannot keep “sky”"),
        ("rules.py", "number=state.cycle", "number=range(3)", "cannot keep “number”"),
        ("rules.py", "[who] = 0\n", "[who] = 0.0\n", "” does not hold what its annotation says"),
        ("rules.py", "@dataclass\n", "", "Snowfield needs @dataclass"),
        (
            "rules.py",
            'table.roll(DIE, "throw", who)',
            "next(__import__('snowballs').DICE)",
            "Take all chance",
        ),
        ("rules.py", "preference(foes(state, who))", "preference([who])", "Tactics choose the illegal Throw"),
        (
            "manifest.py",
            "[rules.ACTION.by(rules.throw_at_the_coldest)]",
            "",
            "no policy for the decision “action”",
        ),
    ],
)
def test_the_contract_names_a_mistake_in_the_code(edit, capsys, file, old, new, message):
    edit("__init__.py", '"""\n', '"""\nDICE = iter(range(10**6))\n')
    edit(file, old, new)
    assert contract(["snowballs"]) == 1
    assert message in capsys.readouterr().err.splitlines()[-1]


def test_the_fight_table_shows_its_author_a_mistake(edit):
    edit("rules.py", 'note("thrown"', 'note("lobbed"')
    table = FightTable("snowballs")
    table.perform("next")
    assert "no words for what happened here (lobbed)" in table.html


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("rules.toml", "[[rule]]", "[[rule]", r"rules\.toml: This is not TOML"),
        ("contents.toml", '"]', '", "sledding"]', r"sledding\.ipynb: contents\.toml lists this chapter"),
        ("throwing.ipynb", '"cells"', "cells", r"throwing\.ipynb: This is not a Jupyter notebook"),
        ("throwing.ipynb", "snowballs.duck", "snowballs.dcuk", r"ipynb: .*Did you mean “snowballs\.duck”"),
        ("throwing.ipynb", r" <a id=\"snowballs.out\"></a>", "", 'No heading ends in <a id="snowballs.out">'),
        ("encounters/pond.toml", "},", "}", r"pond\.toml: This is not TOML"),
        ("encounters/pond.toml", "aim", "aims", r"pond\.toml: combatant 1 \(Otter\): Unknown key “aims”"),
        ("manifest.py", ".parent", '.parent / "samples"', "needs a sample encounter"),
        ("manifest.py", "snowballs.guide:", "snowball.guide:", "No module named 'snowball'"),
        ("manifest.py", 'book="snowballs"', 'book="snowball"', "No module named 'snowball'"),
    ],
)
def test_a_mistake_in_its_files_leaves_it_out_by_name_and_the_others_in(edit, file, old, new, message):
    edit(file, old, new)
    with pytest.warns(UserWarning, match=f"“snowballs” is left out of the book: .*{message}"):
        book = Book()
    assert {part.folder for part in book.parts} == {"guide", *game_ids()} - {"snowballs"}
    assert "snowballs" not in game_doors()
    assert b"snowballs" not in Site(book, "static").files()["assets/search.json"]


@pytest.mark.parametrize(
    ("library", "message"),
    [
        ('encounters = {garden = "medium"}', "encounters: garden: “medium” is not a choice"),
        ('encounters = {gardn = "easy"}', "encounters: .*Did you mean “garden”"),
        ('encounters = ["garden"]', "encounters: .*should be a table"),
        ("[[opponents]]", ".*Did you mean “opponent”"),
        ("[opponent]", r"opponent: .*\[\[opponent\]\]"),
    ],
)
def test_the_contract_names_a_mistake_in_the_library(edit, tmp_path, capsys, library, message):
    (tmp_path / "snowballs" / "library.toml").write_text(library)
    assert contract(["snowballs"]) == 1
    assert re.search(rf"library\.toml: {message}", capsys.readouterr().err)


def test_a_fight_without_the_usual_players_says_whom_it_assumes(edit):
    edit("manifest.py", 'book="snowballs"', 'players_group="Heroes", book="snowballs"')
    edit("encounters/garden.toml", "players =", "# players =")
    garden = sample("snowballs", "garden")
    assert first_seats(garden) == set(garden.members["Mittens"])
    assert "Mittens is assumed" in simulate(garden, 5, seed=1, cores=1).outlook().verdict


def test_its_printed_pages_are_not_called_unofficial(edit):
    assert "unofficial" not in _page(sample("snowballs", "garden"), "Stats")
    assert "unofficial" in _page(sample("occult", "duel"), "Stats")


def test_an_empty_cell_stays_empty_in_a_translation(tmp_path):
    path = tmp_path / "blank.ipynb"
    path.write_text(json.dumps({"cells": [{"cell_type": "markdown", "source": "", "metadata": {}}]}))
    page = Page("guide", "blank", path, "threefronts.book.guide")
    assert read_notebook(page, "ja")["cells"][0]["source"] == ""


def test_a_script_may_have_a_catalog():
    script = "from threefronts.rules.language import Catalog; print(Catalog(__name__)('{n} dice', n=2))"
    assert python(os.environ, "-c", script).stdout == "2 dice\n"


def test_build_refuses_it_if_it_imports_what_a_browser_lacks(tmp_path):
    environment = install_toy(tmp_path / "installed")
    with next((tmp_path / "installed").rglob("guide.py")).open("a") as guide:
        guide.write("import pygments\n")
    script = """
from threefronts.book.contents import Book, Part, parts
from threefronts.book.site.static.build import check_added_pages
from threefronts.book.site.pages import Site
fight = next(page for part in parts() for page in part.pages if page.address == "snowballs/fight")
check_added_pages(Site(Book(parts=(Part("snowballs", (fight,)),)), "static"))
"""
    assert re.search(
        "snowballs/fight: .*No module named 'pygments'", python(environment, "-c", script).stderr
    )


def test_a_sheet_that_suits_two_games_is_the_pages_own_or_else_must_be_named(tmp_path):
    path = tmp_path / "duel.csv"
    path.write_bytes(export(sample("occult", "duel"), "csv").content)
    with installed(twin=replace(game_by_id("occult"), id="twin")):
        for game in ("occult", "twin"):
            assert read_encounter("a.csv", path.read_bytes(), prefer=game).game_id == game
            assert load_encounter(path, game=game).game_id == game
        assert read_encounter("a.csv", path.read_bytes(), prefer="cards").game_id != "cards"
        with pytest.raises(InputError, match=r"several games: (occult, twin|twin, occult)"):
            load_encounter(path)
        main(["export", str(path), "--game", "twin", "--to", "toml", "-o", str(tmp_path / "duel.toml")])
        with pytest.raises(InputError, match="for another game"):
            load_encounter(tmp_path / "duel.toml", game="occult")


def test_it_does_not_take_a_short_sheet_from_another_games_desk(edit):
    tab = Browser().tab()
    tab.open(PrepDesk("occult"))
    tab.upload("load", "party.csv", b"name,team,hp\nKai,party,26\n")
    assert "another game" not in tab.panel.html and re.search("Kai|lacks these columns", tab.panel.html)


def test_a_saved_fight_outlives_the_changes_that_the_manual_allows(edit):
    fight = Fight(sample("snowballs", "garden"), seed=1)
    for _ in range(5):
        fight.next()
    saved, told, hp = write_fight(fight), narrate(fight), fight.state.hp
    edit("rules.py", "die + aim - cover", "die + 2 * aim - cover")
    edit("rules.py", "    up_next:", "    wet: list[int] = each(lambda thrower: 1)\n    up_next:")
    edit(
        "rules.py",
        "    aim: int = key",
        '    hat: int = key(Whole(0, 1), _.later("Hat"), 0)\n    aim: int = key',
    )
    opened = read_fight(saved)
    assert (narrate(opened), opened.state.hp, opened.state.wet) == (told, hp, [1] * 4)
    opened.play_out()
    assert opened.state.winner
