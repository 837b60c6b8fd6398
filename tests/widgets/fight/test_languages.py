"""Samples' names follow the reader's language. The GM's never do."""

from dataclasses import replace

import pytest

from tests.support.tabs import Browser
from threefronts.rules import Fight, export, sample
from threefronts.rules.core.registry import game_ids
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.language import LANGUAGES, speaking
from threefronts.rules.retelling import retold, retold_fight
from threefronts.rules.samples import library_encounters, sample_names
from threefronts.widgets.fight.first_fight import FirstFight
from threefronts.widgets.fight.table import FightTable
from threefronts.widgets.grail.board import hue
from threefronts.widgets.prep.desk import PrepDesk

every_game = pytest.mark.parametrize("game_id", game_ids())


def played(game_id, name):
    encounter = sample(game_id, name)
    fight = Fight(encounter, seed=3, tactics={encounter.combatants[0].team: "plain"})
    fight.next()
    fight.play_out()
    return fight


@every_game
def test_every_sample_is_known_in_another_language(game_id):
    with speaking("ko"):
        korean = [sample(game_id, name) for name in sample_names(game_id)]
    assert list(map(retold, korean)) == [sample(game_id, name) for name in sample_names(game_id)]


@pytest.mark.parametrize(
    ("game_id", "name"),
    [*((game_id, next(iter(library_encounters(game_id)))) for game_id in game_ids()), ("grail", "bridge")],
)
def test_a_retold_fight_is_the_one_that_the_reader_s_language_would_have_given(game_id, name):
    with speaking("ja"):
        saved = write_fight(played(game_id, name))
    with speaking("ko"):
        fight, native = read_fight(write_fight(retold_fight(read_fight(saved)))), played(game_id, name)
    assert (fight.state, fight.tactics) == (native.state, native.tactics)
    assert [event.facts for event in fight.events] == [event.facts for event in native.events]
    for each in (fight, native):
        each.undo()
        each.next()
    assert fight.state == native.state


def test_those_whom_the_gm_names_in_a_sample_s_fight_keep_their_names():
    fight = Fight(sample("grail", "harbor"), seed=1)
    fight.change(0, name="Mine")
    fight.join(replace(fight.encounter.combatants[2], name="Red"))
    with speaking("ja"):
        japanese, cast = sample("grail", "harbor").combatants, retold_fight(fight).encounter.combatants
    assert cast == (replace(japanese[0], name="Mine"), *japanese[1:], replace(japanese[2], name="Red"))


@every_game
@pytest.mark.parametrize("page", [FightTable, FirstFight])
def test_a_kept_fight_and_the_list_of_earlier_ones_follow_the_language(game_id, page):
    tab = Browser().tab()
    tab.open(page(game_id))
    for action in ("next", "start_over", "next"):
        tab.do(action)
    english = tab.panel.fight.encounter
    with speaking("ja"):
        stage = tab.open(page(game_id))
        if page is FightTable:
            tab.do("open_drawer", "fights")
        assert stage.fight.has_begun and stage.fight.encounter == page(game_id).fight.encounter
        assert "tf-fight-shelf" in stage.html and english.title not in stage.html


@every_game
def test_on_the_desk_only_an_unedited_sample_follows_the_language(game_id):
    tab = Browser().tab()
    tab.open(PrepDesk(game_id))
    tab.do("open_ready_made", 0)
    with speaking("ko"):
        assert tab.open(PrepDesk(game_id)).encounter == sample(
            game_id, next(iter(library_encounters(game_id)))
        )
        tab.do("set_key", 0, "name", "내 캐릭터")
    mine = tab.panel.encounter
    assert tab.open(PrepDesk(game_id)).encounter == mine
    tab.open(FightTable(game_id))
    tab.upload("load_file", "mine.toml", export(mine, "toml").content)
    assert tab.open(FightTable(game_id)).fight.encounter == mine


def test_a_faction_named_for_a_color_wears_it_for_every_reader():
    hues = set()
    for written in LANGUAGES:
        with speaking(written):
            red = sample("grail", "harbor").players
        for read in LANGUAGES:
            with speaking(read):
                hues.add(hue(0, red))
    assert hues == {hue(5, "Red")}
