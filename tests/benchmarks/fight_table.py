"""The fight table early and late in a long fight: each click's Python time, with autosave and drawing."""

import gc
import secrets
import tracemalloc
from dataclasses import replace
from statistics import median
from time import perf_counter

from tests.benchmarks.report import Row, table
from tests.support.tabs import Browser
from threefronts.rules import Fight
from threefronts.rules.core.keys import changed, keys_of
from threefronts.rules.core.registry import game_ids
from threefronts.widgets.fight.handoff import hand_over
from threefronts.widgets.fight.table import FightTable

CLICKS = 20
LIMIT_MS = 50


def _endless(game_id):
    """The opening sample, with so much HP that it goes on for thousands of steps."""
    encounter = FightTable(game_id).fight.encounter
    if "no_limit" in keys_of(type(encounter.rulings)):
        encounter = encounter.with_rulings(no_limit=True)
    sturdy = [
        changed(c, hp=9999, **({"year": None} if game_id == "cards" else {})) for c in encounter.combatants
    ]
    return replace(encounter, combatants=tuple(sturdy))


def _table_at(game_id, step):
    fight = Fight(_endless(game_id), secrets.randbits(32))
    fight.controlled = FightTable(game_id).fight.controlled
    while fight.step < step:
        assert fight.question, "The fight ended too soon to be measured."
        fight.finish_step()
    tab = Browser().tab()
    hand_over(tab.open(FightTable(game_id)), fight)
    tab.open(FightTable(game_id))
    return tab


def _ms(work):
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def _clicks(tab, action):
    return median(_ms(lambda: tab.do(action)) for _ in range(CLICKS))


def _megabytes(tab, game_id):
    tab.close()
    gc.collect()
    tracemalloc.start()
    tab.open(FightTable(game_id))
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return held / 1e6


def _rows(game_id):
    tabs = {step: _table_at(game_id, step) for step in (5, 500, 2000)}
    for step, tab in tabs.items():
        yield Row(f"Fight table, {game_id}: Next at step {step:,}", _clicks(tab, "next"), limit=LIMIT_MS)
    longest = tabs[2000]
    yield Row(f"Fight table, {game_id}: Undo at step 2,000", _clicks(longest, "undo"), limit=LIMIT_MS)
    yield Row(f"Fight table, {game_id}: reload at step 2,000", _ms(lambda: longest.open(FightTable(game_id))))
    for step, tab in tabs.items():
        yield Row(f"Fight table, {game_id}: memory at step {step:,}", _megabytes(tab, game_id), unit="MB")


def measure() -> list[Row]:
    return [row for game_id in game_ids() for row in _rows(game_id)]


if __name__ == "__main__":
    print(table(measure()))
