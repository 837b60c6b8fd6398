"""Fights shared out among processes.

Each worker is a fresh interpreter that runs this module. `multiprocessing` would either run the
caller's script again or fork a notebook kernel's threads.
"""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import ExitStack

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.quick_table import QuickTable, TacticsChoice
from threefronts.rules.prep.results import Results
from threefronts.rules.prep.tally import Tally

_FIGHTS_A_BATCH = 2000


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_in_parallel(results: Results, seeds: range, cores: int) -> None:
    """Add the fights of `seeds` to the results. This process plays a share too."""
    tactics = results.tactics_by_team
    with ExitStack() as stack:
        workers = [_start(stack) for _ in range(1, cores)]
        for share, worker in enumerate(workers, 1):
            assert worker.stdin
            pickle.dump((results.encounter, tactics, seeds[share::cores]), worker.stdin)
            worker.stdin.flush()
        tally = _play(results.encounter, tactics, seeds[::cores])
        for worker in workers:
            assert worker.stdout
            answer = worker.stdout.read()
            if status := worker.wait():
                raise ChildProcessError(f"A simulation worker ended with status {status}.")
            tally.add(pickle.loads(answer))
    results.tally.add(tally)


def _start(stack: ExitStack) -> subprocess.Popen[bytes]:
    worker = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        # Out of the terminal's group, so that Ctrl-C reaches this process alone.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    stack.enter_context(worker)
    stack.callback(worker.kill)
    return worker


def _play(encounter: AnyEncounter, tactics: TacticsChoice, seeds: range) -> Tally:
    tally, table = Tally(), QuickTable(encounter, tactics)
    for start in range(0, len(seeds), _FIGHTS_A_BATCH):
        tally.play(encounter, table, seeds[start : start + _FIGHTS_A_BATCH])
    return tally


def _leave_with_parent() -> None:
    """The input closes when the parent ends, even if it was killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _work() -> None:
    encounter, tactics, seeds = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    pickle.dump(_play(encounter, tactics, seeds), sys.stdout.buffer)


if __name__ == "__main__":
    _work()
