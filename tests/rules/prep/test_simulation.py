"""The simulator against duels that can be solved exactly, and its promises about seeds and processes."""

import signal
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from math import sqrt

import psutil
import pytest

from tests.support.encounters import DATA, encounter_of, reference
from threefronts.rules import Fight, InputError, odds_table, sample, simulate
from threefronts.rules.core.registry import game_ids, game_of
from threefronts.rules.prep.shares import Estimate, percent, wilson
from threefronts.rules.prep.simulation import MAX_FIGHTS, Simulation
from threefronts.rules.samples import DIFFICULTIES, library_encounters

each_game = pytest.mark.parametrize("game_id", game_ids())


def assert_within_sampling_error(count, fights, exact):
    assert 0.05 < exact < 0.95
    assert abs(count / fights - exact) < 3.5 * sqrt(exact * (1 - exact) / fights)


def blows(encounter, attacker, target):
    chances = odds_table(encounter)[attacker, target, "physical"].damage.chances()
    return {damage: float(chance) for damage, chance in chances.items()}


def test_an_occult_duel_matches_its_exact_solution():
    duel = sample("occult", "duel")
    ren, oni = blows(duel, "Ren", "Oni"), blows(duel, "Oni", "Ren")

    @cache
    def ren_wins(ren_hp, oni_hp):
        if oni_hp <= 0 or ren_hp <= 0:
            return oni_hp <= 0
        rounds = [(a, b, p * q) for a, p in ren.items() for b, q in oni.items() if a or b]
        return sum(p * ren_wins(ren_hp - b, oni_hp - a) for a, b, p in rounds) / (1 - ren[0] * oni[0])

    results = simulate(duel, 4000, seed=1, cores=1)
    assert_within_sampling_error(results.wins["party"], 4000, ren_wins(duel["Ren"].hp, duel["Oni"].hp))


def test_a_grail_duel_on_the_clock_matches_its_exact_solution():
    servant = {"role": "servant", "row": "front"}
    duel = encounter_of(
        "grail",
        {"name": "Red", "faction": "Red", "hp": 12, "strength": 5, **servant},
        {"name": "Blue", "faction": "Blue", "hp": 14, "strength": 4, **servant},
    )
    damage = [blows(duel, "Red", "Blue"), blows(duel, "Blue", "Red")]
    endings, red_hp_lost = Counter(), 0

    def play(hp, goes, chance):
        nonlocal red_hp_lost
        if goes and min(hp) > 0:
            for dealt, p in damage[goes[0]].items():
                play([h - dealt * (who != goes[0]) for who, h in enumerate(hp)], goes[1:], chance * p)
        else:
            endings["Red" if hp[1] <= 0 else "Blue" if hp[0] <= 0 else None] += chance
            red_hp_lost += chance * (1 - max(hp[0], 0) / 12)

    # Two turns, in each of which either goes first.
    for goes in ([0, 1, 0, 1], [0, 1, 1, 0], [1, 0, 0, 1], [1, 0, 1, 0]):
        play([12, 14], goes, 1 / 4)
    results = simulate(duel, 4000, seed=1, tactics="plain", cores=1)
    for team, count in {**results.wins, None: results.undecided}.items():
        assert_within_sampling_error(count, 4000, endings[team])
    lost = results.outlook("Red").hp_lost
    assert abs(lost.value - red_hp_lost) < lost.high - lost.low


def test_the_first_turn_of_a_cards_duel_matches_its_exact_solution():
    """Later turns draw on a deck that earlier ones have thinned."""
    duel = encounter_of(
        "cards",
        {
            "name": "Aki",
            "side": "party",
            "row": 1,
            "lane": 2,
            "hp": 999,
            "weapon_power": 9,
            "weapon_speed": 6,
        },
        {
            "name": "Imp",
            "side": "enemy",
            "row": 1,
            "lane": 2,
            "hp": 8,
            "armor_block": 2,
            "resist": 50,
            "magic_shield": 50,
        },
    )
    exact = float(odds_table(duel)["Aki", "Imp", "physical"].knockout_chance)
    assert_within_sampling_error(simulate(duel, 4000, seed=1, cores=1).lengths[1], 4000, exact)


@each_game
def test_one_seed_gives_one_result_however_the_work_is_shared(game_id):
    encounter = reference(game_id)
    sliced = Simulation(encounter, 31, seed=5)
    while not sliced.done:
        sliced.advance(0)
    assert sliced.results.fights == 31
    assert sliced.results == simulate(encounter, 31, seed=5) == simulate(encounter, 31, seed=5, cores=3)
    assert sliced.results.tally != simulate(encounter, 31, seed=6).tally


@each_game
def test_the_typical_and_the_worst_fight_replay(game_id):
    encounter = reference(game_id)
    results = simulate(encounter, 60, seed=2, tactics=list(game_of(encounter).tactics)[1])
    outlook = results.outlook()
    members = [
        who
        for who, c in enumerate(encounter.combatants)
        if getattr(c, game_of(encounter).group_key) == outlook.group
    ]

    def hp_lost(seed):
        fight = Fight(encounter, seed, results.tactics)
        fight.play_out()
        return outlook.full_hp - sum(fight.state.hp[who] for who in members)

    assert hp_lost(outlook.worst_seed) == max(outlook.hp_lost_counts)
    assert hp_lost(outlook.typical_seed) in outlook.hp_lost_counts
    assert sum(results.wins.values()) + results.undecided == sum(results.lengths.values()) == 60
    assert all(results.first_drops[name] <= count for name, count in results.drops.items())


def test_a_fight_that_cannot_end_is_undecided():
    unarmed = {"row": "front", "hp": 5}
    results = simulate(
        encounter_of(
            "occult", {"name": "A", "side": "party", **unarmed}, {"name": "B", "side": "enemy", **unarmed}
        ),
        5,
    )
    assert (results.undecided, results.outlook().difficulty) == (5, "stalemate")


def test_each_faction_has_its_own_outlook_and_the_clock_decides_the_measure():
    bridge = reference("grail")
    results = simulate(bridge, 50, seed=1)
    assert (list(results.wins), results.groups) == (["pact", "Blue"], ["Red", "Green", "Blue"])
    assert [results.outlook(group).full_hp for group in ("Red", "Green")] == [54, 41]
    assert "HP" in results.outlook("Blue").verdict
    assert "win" in simulate(bridge.with_rulings(no_limit=True), 20).outlook().verdict


@each_game
def test_the_library_is_as_hard_as_it_says_within_sampling_error(game_id):
    for name, label in library_encounters(game_id).items():
        outlook = simulate(sample(game_id, name), 200, seed=1, cores=1).outlook()
        easiest, hardest = (
            list(DIFFICULTIES).index(at_the_ends(outlook, *ends).difficulty)
            for ends in (("high", "low"), ("low", "high"))
        )
        assert label in list(DIFFICULTIES)[easiest : hardest + 1], name


def at_the_ends(outlook, of_winning, of_losses):
    ends = {"win_rate": of_winning, "hp_lost": of_losses, "anyone_drops": of_losses}
    figures = {name: getattr(getattr(outlook, name), end) for name, end in ends.items()}
    return replace(outlook, **{name: Estimate(figure, figure, figure) for name, figure in figures.items()})


def test_intervals_and_percentages():
    assert wilson(81, 263) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert [percent(share, 1) for share in (0, 1e-5, 0.5, 0.99999, 1)] == [
        "0.0%",
        "<0.1%",
        "50.0%",
        ">99.9%",
        "100.0%",
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fights": 0}, "from 1 to"),
        ({"fights": MAX_FIGHTS + 1}, "from 1 to"),
        ({"tactics": "plane"}, "Did you mean “plain”"),
        ({"tactics": {"enemies": "plain"}}, "Did you mean “enemy”"),
    ],
)
def test_a_bad_request_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        simulate(reference("occult"), **options)


def script(tmp_path, fights):
    path = tmp_path / "unguarded.py"
    path.write_text(
        "from threefronts.rules import load_encounter, simulate\n"
        f"print(simulate(load_encounter({str(DATA / 'occult.toml')!r}), {fights}, cores=2).fights)\n"
    )
    return [sys.executable, path]


def test_a_script_needs_no_main_guard(tmp_path):
    assert subprocess.run(script(tmp_path, 10), capture_output=True, text=True).stdout == "10\n"


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_an_abandoned_simulation_leaves_no_worker(tmp_path, stop):
    def allow_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with psutil.Popen(
        script(tmp_path, MAX_FIGHTS), stderr=subprocess.PIPE, preexec_fn=allow_ctrl_c
    ) as parent:
        while not any(worker.num_threads() > 1 for worker in parent.children()):
            assert psutil.wait_procs([parent], timeout=0.02)[1]
        parent.send_signal(getattr(signal, stop))
        # Workers share the parent's standard error, so it closes only when the last has gone.
        assert parent.communicate(timeout=60)[1].count(b"Traceback") <= 1
