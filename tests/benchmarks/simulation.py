"""Whole fights: every library encounter on all cores, and fights of ten times the usual size."""

import tracemalloc
from time import perf_counter

from tests.benchmarks import inputs
from tests.benchmarks.report import Row
from threefronts.rules import odds_table, sample, simulate
from threefronts.rules.core.registry import game_ids
from threefronts.rules.samples import library_encounters

_FIGHTS = 10_000


def _seconds(work, *arguments, **options):
    start = perf_counter()
    work(*arguments, **options)
    return perf_counter() - start


def _peak_megabytes(encounter, fights):
    tracemalloc.start()
    simulate(encounter, fights, cores=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _library_rows():
    for game_id in game_ids():
        for name in library_encounters(game_id):
            encounter = sample(game_id, name)
            simulate(encounter, 1)
            seconds = _seconds(simulate, encounter, _FIGHTS)
            what = f"10,000 fights, {game_id} {name} ({_FIGHTS / seconds:,.0f} a second)"
            yield Row(what, seconds, unit="s", limit=5)


def _large_rows(what, make):
    yield Row(f"{what}: one fight", 1000 * _seconds(simulate, make(), 20, cores=1) / 20)
    yield Row(f"{what}: odds table", 1000 * _seconds(odds_table, make()))
    for fights in (4, 40):
        yield Row(f"{what}: peak memory over {fights} fights", _peak_megabytes(make(), fights), unit="MB")


def measure() -> list[Row]:
    return [
        *_library_rows(),
        *_large_rows("Occult, 40 against 40", lambda: inputs.occult(40)),
        *_large_rows("Grail War, 20 factions", lambda: inputs.grail(20, 2)),
    ]
