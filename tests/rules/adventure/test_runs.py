"""Whole runs: against an exact calculation, against the fight table, and however they are shared out."""

from collections import Counter
from functools import cache
from itertools import product

import pytest

from tests.support.encounters import encounter_of
from threefronts.rules import Adventure, InputError, balance_adventure, sample, simulate, simulate_adventure
from threefronts.rules.adventure.adventure import gets_through
from threefronts.rules.adventure.simulation import AdventureSimulation, replay
from threefronts.rules.adventure.tally import Runner, RunTally
from threefronts.rules.core.goal import Goal
from threefronts.rules.core.scenario_check import with_goal
from threefronts.rules.effects.playbook import playbook_of
from threefronts.rules.files.link import read_link, write_link

CHAINS = {
    "cards": ("wolves", "cellar", "pantry"),
    "occult": ("mountain-pass", "first-night", "underpass"),
    "grail": ("seals", "bridge", "belfry"),
}
HERO = {
    "name": "Hero",
    "hp": 24,
    "action": 9,
    "accuracy": 4,
    "evasion": 3,
    "ward": 1,
    "weapon_damage": "2d6+1",
}
WOLF = {
    "name": "Wolf",
    "hp": 12,
    "action": 5,
    "accuracy": 3,
    "evasion": 2,
    "ward": 0,
    "weapon_damage": "2d6+2",
}
OGRE = {
    "name": "Ogre",
    "hp": 16,
    "action": 12,
    "accuracy": 3,
    "evasion": 1,
    "ward": 2,
    "weapon_damage": "2d6",
}


def chain(game_id, rest=""):
    return Adventure.of([sample(game_id, name) for name in CHAINS[game_id]], rest)


def duel(foe):
    return encounter_of(
        "occult", HERO | {"side": "party", "row": "front"}, foe | {"side": "enemy", "row": "front"}
    )


def blows(attacker, target):
    """By damage, its chance: 2d6 + accuracy must beat 2d6 + evasion, and the ward is taken off."""
    bonus, chances = int(attacker["weapon_damage"][3:] or 0), Counter()
    for a, b, c, d, e, f in product(range(1, 7), repeat=6):
        hits = a + b + attacker["accuracy"] > c + d + target["evasion"]
        chances[max(e + f + bonus - target["ward"], 0) * hits] += 6**-6
    return chances


def exact_duel(foe):
    """Gives, for the hero's HP at the start, the chance of winning with each HP left."""
    given, taken = blows(HERO, foe), blows(foe, HERO)

    @cache
    def outcome(own, theirs, is_heros_go):
        if own <= 0 or theirs <= 0:
            return {own: 1.0} if own > 0 else {}
        found, nothing_happens = Counter(), given[0] * taken[0]
        first_misses = (given if is_heros_go else taken)[0]
        for hero_strikes, weight in ((is_heros_go, 1), (not is_heros_go, first_misses)):
            for damage, chance in (given if hero_strikes else taken).items():
                left = (own, theirs - damage) if hero_strikes else (own - damage, theirs)
                for hp, later in outcome(*left, not hero_strikes).items() if damage else ():
                    found[hp] += weight * chance * later / (1 - nothing_happens)
        return found

    return lambda hp: outcome(hp, foe["hp"], HERO["action"] > foe["action"])


@pytest.mark.parametrize(("rest", "healed"), [("none", 0), ("hp=25%", 6)])
def test_two_duels_in_a_row_match_the_exact_chance(rest, healed):
    first, second = exact_duel(WOLF)(24), exact_duel(OGRE)
    through = sum(p * sum(second(min(hp + healed, 24)).values()) for hp, p in first.items())
    if_fresh = sum(first.values()) * sum(second(24).values())
    results = simulate_adventure(Adventure.of([duel(WOLF), duel(OGRE)], rest), 6000, seed=1, cores=1)
    assert if_fresh - through > 0.03
    assert results.through.value == pytest.approx(through, abs=0.016)
    assert results.legs[0].through.value == pytest.approx(sum(first.values()), abs=0.01)
    left = sum(hp * p for hp, p in first.items())
    assert results.legs[0].after.hp["Hero"] == pytest.approx(left, abs=0.3)
    assert results.wins == {"party": results.legs[1].passed, "enemy": sum(results.breaks)}
    assert (results.legs[1].reached, results.breaking_point) == (results.legs[0].passed, 1)


@pytest.mark.parametrize("game_id", CHAINS)
@pytest.mark.parametrize("rest", ["", "hp=3, counters=50%, fallen"])
def test_a_run_is_what_the_fight_table_plays_from_carried_sheets(game_id, rest):
    adventure = chain(game_id, rest)
    runner, party = Runner(adventure, None), range(len(adventure.party))
    for run in range(6):
        runner.play(tally := RunTally.blank(adventure), [run])
        fights = replay(adventure, run)
        assert len(fights) == sum(stage.fights.winners.total() for stage in tally.stages)
        for fight, stage in zip(fights, tally.stages, strict=False):
            assert read_link(write_link(fight.opening)) == fight.opening
            assert [wear.hp for _who, wear in stage.after] == fight.state.hp[: len(party)]
            assert (*stage.fights.winners, *stage.fights.lengths) == (fight.state.winner, fight.state.cycle)
        assert tally.examples == {sum(gets_through(fight.state, party) for fight in fights): run}


def test_one_seed_gives_one_result_however_it_is_shared_out():
    adventure = chain("occult", "hp=2")
    sliced = AdventureSimulation(adventure, 40, 3, {"enemy": "plain"})
    while not sliced.done:
        sliced.advance(0)
    shared = simulate_adventure(adventure, 40, 3, {"enemy": "plain"}, cores=2)
    assert (shared, shared.to_json()) == (sliced.results, sliced.results.to_json())
    alone = simulate(adventure.encounters[0], 40, 3, {"enemy": "plain"})
    assert shared.legs[0].results == alone


def test_wear_builds_no_playbook():
    simulation = AdventureSimulation(chain("occult"), 60, 1)
    built = playbook_of.cache_info().misses
    assert simulation.finish(1).legs[1].before.standing < 4
    assert playbook_of.cache_info().misses == built


def test_on_the_clock_a_party_gets_through_unless_wiped_out_or_its_goal_is_lost():
    first = sample("grail", "seals")
    results = simulate_adventure(Adventure.of([first, first], "all"), 20, 1, cores=1)
    assert results.legs[0].results.undecided > 0
    assert results.breaks == [leg.results.wins["Blue"] for leg in results.legs]
    hunt = with_goal(first.with_combatant("Thunder King", hp=9999), Goal(defeat=("Thunder King",)))
    results = simulate_adventure(Adventure.of([hunt, first]), 20, 1, cores=1)
    assert (results.wins, results.breaks, results.legs[1].before) == ({"Red": 0, "Blue": 20}, [20, 0], None)
    assert results.to_json()["encounters"][1]["difficulty"] is None


def test_the_party_takes_the_place_and_alliance_of_a_later_files_players():
    first, later = sample("grail", "seals"), sample("grail", "bridge")
    adventure = Adventure.of([first, later.with_players("Green").with_combatant("Mina", name="Rin")])
    assert {(one.faction, one.alliance) for one in adventure.encounters[1].combatants[:2]} == {
        ("Green", "pact")
    }
    results = simulate_adventure(adventure, 5, 1, {"Red": "plain"}, cores=1)
    assert results.legs[1].results.tactics_by_team == {"pact": "plain", "Blue": "sensible"}
    assert list(results.wins) == ["Red", "Blue"]


@pytest.mark.parametrize(("only", "changed"), [(1, [False, True]), (None, [True, True])])
def test_one_encounter_or_all_are_balanced_for_the_whole(only, changed):
    adventure = Adventure.of([duel(WOLF), duel(OGRE)])
    outcome = balance_adventure(adventure, "win_rate", 0.35, only=only, seed=1, fights=1000)
    assert (outcome.reached, outcome.adventure.party) == (True, adventure.party)
    assert list(map(bool, outcome.changes)) == changed
    wolf, ogre = (stage.encounter.combatants[0].hp for stage in outcome.adventure.stages)
    first, second = exact_duel(WOLF | {"hp": wolf})(24), exact_duel(OGRE | {"hp": ogre})
    assert sum(p * sum(second(hp).values()) for hp, p in first.items()) == pytest.approx(0.35, abs=0.05)


def test_a_target_that_the_other_encounters_forbid_is_missed():
    adventure = Adventure.of([duel(WOLF | {"hp": 60}), duel(OGRE)])
    outcome = balance_adventure(adventure, "win_rate", 0.9, only=1, seed=1, fights=200)
    assert not outcome.reached and "cannot be reached" in outcome.verdict


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Adventure.of([]), "at least one encounter"),
        (lambda: Adventure.of([duel(WOLF), sample("cards", "duel")]), "encounter 2.*another game"),
        (lambda: simulate_adventure(duel(WOLF)), "no adventure"),
        (lambda: simulate_adventure(Adventure.of([duel(WOLF)] * 31)), "at most 30"),
        (lambda: simulate_adventure(chain("occult"), tactics={"foe": "plain"}), "not a choice"),
        (lambda: balance_adventure(chain("occult"), "win_rate", 0.5, only=3), "only: .*0 to 2"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(InputError, match=words):
        call()
