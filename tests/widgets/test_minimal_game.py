"""A game with nothing optional in its manifest or guide: each tool works, and leaves out what it lacks."""

import shutil
from dataclasses import MISSING, dataclass, fields, make_dataclass, replace
from html import unescape
from random import Random

import pytest
import tomli_w

from tests.support.controls import Controls
from tests.support.plug_ins import installed
from tests.support.tabs import Browser
from threefronts.book.cli import main
from threefronts.rules import Fight, InputError, balance, export, needed, odds_table, sample, simulate
from threefronts.rules.core.game import Game
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.files.export import template
from threefronts.rules.files.load import read_encounter
from threefronts.rules.grail.manifest import GAME
from threefronts.rules.language import package_folder
from threefronts.rules.prep import workers
from threefronts.widgets.fight.table import FightTable
from threefronts.widgets.grail import guide
from threefronts.widgets.guide import Guide, guide_for
from threefronts.widgets.prep.desk import PrepDesk


@dataclass(frozen=True, kw_only=True)
class Unskilled(GAME.combatant_type):
    skills: tuple = ()


def defaults(record_type):
    return {
        f.name: f.default_factory() if f.default is MISSING else f.default
        for f in fields(record_type)
        if (f.default, f.default_factory) != (MISSING, MISSING)
    }


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """A package with only the files that a book must have."""
    package = tmp_path_factory.mktemp("path") / "minimal_book"
    package.mkdir()
    for name in ("contents.toml", "rules.toml"):
        shutil.copy(package_folder(GAME.book) / name, package)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(package.parent)
        yield package.name


@pytest.fixture
def minimal(tmp_path, book, monkeypatch):
    monkeypatch.setattr(guide, "GUIDE", replace(guide.GUIDE, **defaults(Guide)))
    # Another process would not have this game.
    monkeypatch.setattr(workers, "usable_cores", lambda: 1)
    document = write_document(sample("grail", "bridge"))
    document["combatant"] = [{k: v for k, v in one.items() if k != "skills"} for one in document["combatant"]]
    (tmp_path / "encounters").mkdir()
    (tmp_path / "encounters/bridge.toml").write_text(tomli_w.dumps(document), "utf-8")
    # The engine still reads its rulings, but none is a key that anyone can set.
    rulings = make_dataclass(
        "Settled",
        [(k, object, v) for k, v in defaults(GAME.rulings_type).items()],
        frozen=True,
        bases=(GAME.rulings_type,),
    )
    kept = {"group_key": "faction", "rulings_type": rulings, "combatant_type": Unskilled, "samples": tmp_path}
    kept["check"] = GAME.check
    game = replace(GAME, **defaults(Game) | kept, book=book, tactics={"plain": GAME.tactics["plain"]})
    with installed(grail=game):
        yield sample("grail", "bridge")


def opened(panel):
    tab = Browser().tab()
    tab.open(panel)
    return tab


def offered(tab, action=None):
    """The names of the actions on the page, or the first argument of each control of one action."""
    actions = Controls(tab.panel.html).actions
    return {does[1] for does in actions.get(action, ())} if action else set(actions)


def test_it_is_simulated_balanced_by_hp_and_kept_in_files(minimal):
    assert simulate(minimal, 20, seed=1).fights == 20
    assert balance(minimal, "hp_lost", 0.1, seed=1, fights=25).changes
    assert read_encounter("a.toml", export(minimal, "toml").content) == minimal
    assert read_encounter("a.csv", template("grail").content).combatants == minimal.combatants


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (odds_table, "has no exact odds"),
        (lambda encounter: needed(encounter, 0, -1, "physical", 0.5), "has no exact odds"),
        (lambda encounter: export(encounter, "ccfolia"), "has no pieces"),
        (lambda encounter: export(encounter, "udonarium"), "has no pieces"),
        (lambda encounter: balance(encounter, "hp_lost", 0.5, ["attack"]), "cannot be balanced by “attack”"),
        (lambda encounter: balance(encounter, "hp_lost", 0.5, ["numbers"]), ".* Choose from: hp."),
        (lambda encounter: read_document({"game": "grail", "skill": [{"name": "A"}]}), "has no skills"),
    ],
)
def test_python_says_what_it_lacks(minimal, call, message):
    with pytest.raises(InputError, match=f"The Grail War game {message}"):
        call(minimal)


def test_the_commands_work_or_say_what_it_lacks(minimal, tmp_path, capsys):
    file, names = str(tmp_path / "encounters/bridge.toml"), [one.name for one in minimal.combatants]
    assert main(["simulate", file, "--fights", "10"]) == 0
    for command in (
        ["odds", file],
        ["solve", file, names[0], names[-1]],
        ["export", file, "--to", "ccfolia"],
    ):
        assert main(command) == 2
        assert "The Grail War game has no" in capsys.readouterr().err


def test_the_desk_offers_only_what_it_has(minimal):
    tab = opened(PrepDesk("grail"))
    assert offered(tab, "show_step") == {"build", "simulate", "balance", "table"}
    tab.do("browse")
    assert offered(tab).isdisjoint({"show_pane", "give_skill", "start_afresh"})
    tab.do("duplicate", 0)
    assert len(tab.panel.encounter.combatants) == len(minimal.combatants) + 1
    for step in ("simulate", "balance"):
        tab.do("show_step", step)
        assert offered(tab).isdisjoint({"set_tactics", "allow_change"})
    tab.do("balance")
    assert tab.panel.searching
    tab.do("show_step", "table")
    assert offered(tab, "save_as") == {"toml", "csv", "xlsx"} and "copy_piece" not in offered(tab)
    assert offered(tab, "print_out") == {"summary", "sheet", "handout"}
    for page in offered(tab, "print_out"):
        assert "Rulings in force" not in tab.panel.printable(page)[1]


def test_the_plain_placement_moves_the_selected_combatant_to_another_group(minimal):
    tab, other = opened(PrepDesk("grail")), minimal.combatants[-1].faction
    tab.do("select", 0)
    places = [does[1] for does in Controls(tab.panel.html).actions["place"]]
    assert {"faction": other} in places and {"faction": minimal.combatants[0].faction} not in places
    tab.do("place", {"faction": other})
    assert tab.panel.encounter.combatants[0].faction == other


def test_teams_that_are_one_of_a_few_words_go_by_their_labels(monkeypatch):
    monkeypatch.setattr("threefronts.widgets.occult.guide.GUIDE", replace(guide.GUIDE, **defaults(Guide)))
    with installed():
        assert guide_for("occult").name_team("enemy") == "Enemies"


@pytest.mark.parametrize("panel", [PrepDesk, FightTable])
def test_nothing_on_its_pages_fails_for_lack_of_something(minimal, panel, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)  # The seed of each new fight.
    tab, random = opened(panel("grail")), Random(1)
    for _ in range(80):
        tab.do(*random.choice(random.choice(list(Controls(tab.panel.html).actions.values()))))
        assert "The Grail War game" not in str(tab.panel.problem)


def test_the_fight_table_lists_its_one_sample_and_corrects_hp_alone(minimal):
    tab = opened(FightTable("grail"))
    tab.do("open_drawer", "fights")
    assert offered(tab, "start") == {0}
    tab.do("open_drawer", "players")
    assert "set_tactics" not in offered(tab)
    tab.do("pick_fighter", 0)
    assert {does[2] for does in Controls(tab.panel.html).actions["correct"]} == {"hp"}
    tab.do("correct", 0, "hp", 3)
    assert tab.panel.fight.state.hp[0] == 3
    assert f"The GM sets {minimal.combatants[0].name}'s HP to 3." in unescape(tab.panel.html)


def test_correcting_the_last_enemy_to_no_hp_ends_the_fight_until_one_is_revived(minimal):
    fight, team = Fight(minimal, seed=1), minimal.combatants[0].team
    enemies = [who for who, one in enumerate(minimal.combatants) if one.team != team]
    for who in enemies:
        assert not fight.state.over
        fight.correct(who, "hp", 0)
    assert (fight.state.over, fight.state.winner, fight.state.fallen) == (True, team, enemies)
    fight.correct(enemies[0], "hp", 1)
    assert (fight.state.over, fight.state.winner) == (False, None)


def test_odds_without_levers_are_solved_only_for_a_stat_that_is_named():
    with installed(grail=replace(GAME, levers={}, opening_targets=defaults(Game)["opening_targets"])):
        bridge = sample("grail", "bridge")
        with pytest.raises(InputError, match="has no usual stat"):
            needed(bridge, 0, -1, "physical", 0.5)
        assert needed(bridge, 0, -1, "physical", 0.5, "strength").chance >= 0.5
        tab = opened(PrepDesk("grail"))
        tab.do("show_step", "odds")
        assert "show_pair" in offered(tab) and "want" not in offered(tab)
