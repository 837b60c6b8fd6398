"""Random legal play, tactics and palettes."""

from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import Markup

from tests.support.grail import encounter, fighter, free_for_all
from threefronts.rules import Fight, sample
from threefronts.rules.core.quick_table import QuickTable
from threefronts.rules.core.tape import TapeTable
from threefronts.rules.grail.manifest import GAME
from threefronts.rules.samples import sample_names
from threefronts.widgets.grail.log import tell
from threefronts.widgets.kit.markup import join


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32))
def test_random_legal_play_ends_on_time_and_keeps_its_invariants(seed):
    random = Random(seed)
    name = random.choice([*sample_names("grail"), "bridge", "bridge", "crowd"])
    met = free_for_all(9) if name == "crowd" else sample("grail", name).with_rulings(no_limit=False)
    state = GAME.state_type(met)

    def answer(question):
        if question.kind == "choose":
            assert state.is_present(question.who)
            return random.choice([offer.move for offer in question.offers(state) if not offer.refusal])
        return sum(random.randint(1, sides) for sides in question.dice.sides) if question.dice else None

    steps = 0
    # The summoned have goes too.
    while not state.over and (steps := steps + 1) <= 4 * (len(state.hp) + 1):
        GAME.step(state, TapeTable(answer, state))
        assert all(0 <= hp <= c.hp for hp, c in zip(state.hp, state.encounter.combatants, strict=True))
        assert vars(state.lineup) == vars(deepcopy(state).lineup)
        for here in map(state.survivors, state.roster.factions):
            assert state.over or not here or any(state.in_front[who] for who in here)
            assert not here or not all(state.roster.is_trooper[who] for who in here)
    assert state.over
    assert state.cycle <= state.last_turn
    assert (state.winner is None) == (sum(map(bool, state.lineup.members)) != 1)


@pytest.mark.parametrize("tactics", GAME.tactics)
def test_twenty_factions_are_offered_few_moves_and_tactics_pick_legal_ones(tactics):
    met = free_for_all(20)
    state, table, longest = GAME.state_type(met), QuickTable(met, tactics), 0
    table.state, choose = state, table.choose

    def checked(decision, who, about):
        nonlocal longest
        move, offers = choose(decision, who, about), list(decision.offers(state, who, about))
        assert (move, None) in offers
        longest = max(longest, len(offers))
        return move

    table.choose = checked
    while not state.over:
        GAME.step(state, table)
    assert (state.cycle, state.winner) == (4, None)
    assert longest <= 20


def test_sensible_tactics_use_the_whole_game_and_plain_ones_only_attack():
    def deeds(tactics):
        fights = [
            Fight(sample("grail", name), 3, tactics) for name in ("riders", "belfry", "last-night", "warband")
        ]
        for fight in fights:
            fight.play_out()
        return {event.kind for fight in fights for event in fight.events}

    clever = {"skill", "support", "cover", "move"}
    assert clever <= deeds("sensible")
    assert not (clever | {"flee", "betray"}) & deeds("plain")


def test_the_golden_playthrough():
    fight = Fight(sample("grail", "bridge"), 11)
    fight.play_out()
    lines = [Markup(join(tell(event, fight.encounter).sentence)).striptags() for event in fight.events]
    assert lines == Path(__file__).with_name("golden.txt").read_text("utf-8").splitlines()


def test_a_palette_follows_the_rulings():
    fighters = fighter("A", "Red", skills=["Heavy Blow"]), fighter("B", "Blue")
    usual = {comment: roll for roll, comment in GAME.token(encounter(*fighters), 0).commands}
    other = encounter(*fighters, check_dice="2d10", damage="margin")
    changed = {comment: roll for roll, comment in GAME.token(other, 0).commands}
    assert (usual["Initiative"], changed["Initiative"]) == ("2D8+{agility}", "2D10+2*{agility}")
    assert usual["Heavy Blow: check"] == "2D8+{strength}-2"
    added = "Heavy Blow: damage to add to the margin"
    assert (usual[added], changed[added]) == ("c({strength}+6)", "c(6)")
