"""The commands, timed from the shell: start-up, and a duel against a script written for that duel alone."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.benchmarks import inputs
from tests.benchmarks.report import Row
from threefronts.rules import export

_DUELS = 40_000
_COMMAND = (sys.executable, "-m", "threefronts.book")
_ONE_OFF = """
from random import randint

def blow(accuracy, evasion, bonus, ward):
    if accuracy + randint(1, 6) + randint(1, 6) > evasion + randint(1, 6) + randint(1, 6):
        return max(randint(1, 6) + randint(1, 6) + bonus - ward, 0)
    return 0

wins = 0
for _ in range({duels}):
    first, second = {a.hp}, {b.hp}
    while first > 0:
        second -= blow({a.accuracy}, {b.evasion}, {a.weapon_damage.bonus}, {b.ward})
        if second <= 0:
            wins += 1
            break
        first -= blow({b.accuracy}, {a.evasion}, {b.weapon_damage.bonus}, {a.ward})
print(wins)
"""


def _timed(command, runs):
    """The median seconds, and what the last run printed."""
    times = []
    for _ in range(runs):
        start = perf_counter()
        printed = subprocess.run(command, capture_output=True, check=True).stdout
        times.append(perf_counter() - start)
    return median(times), printed


def _saved(encounter, folder, to="toml"):
    filename, content, _ = export(encounter, to)
    (folder / filename).write_bytes(content)
    return folder / filename


def _duel_row(folder):
    duel = (
        inputs.occult(1).with_combatant(0, action=9, curse_damage=None).with_combatant(1, curse_damage=None)
    )
    script = _ONE_OFF.format(duels=_DUELS, a=duel.combatants[0], b=duel.combatants[1])
    theirs, their_wins = _timed([sys.executable, "-c", script], 3)
    ours, printed = _timed([*_COMMAND, "simulate", _saved(duel, folder), f"--fights={_DUELS}", "--json"], 3)
    assert abs(json.loads(printed)["wins"]["party"] - int(their_wins)) < 0.02 * _DUELS
    return Row("`simulate`, 40,000 occult duels (a one-off script)", ours, theirs, "s", target=0.5)


def measure() -> list[Row]:
    with TemporaryDirectory() as name:
        rows = [_duel_row(Path(name))]
        for make, to in (
            (inputs.cards, "toml"),
            (inputs.occult, "toml"),
            (inputs.grail, "toml"),
            (inputs.cards, "csv"),
        ):
            seconds = _timed([*_COMMAND, "odds", _saved(make(), Path(name), to)], 5)[0]
            rows.append(Row(f"`odds` from start to finish, {make.__name__}, {to.upper()}", 1000 * seconds))
        return rows
