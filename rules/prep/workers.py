"""Fights shared out among processes.

Each worker is a fresh interpreter that runs this module. `multiprocessing` would either run the
caller's script again or fork a notebook kernel's threads.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

Counts = TypeVar("Counts")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def shared_out(play: Callable[[range], Counts], seeds: range, cores: int) -> list[Counts]:
    """What `play`, which must pickle, gives for each share of the seeds. This process plays one too."""
    with ExitStack() as stack:
        workers = [_start(stack) for _ in range(1, cores)]
        for share, worker in enumerate(workers, 1):
            assert worker.stdin
            pickle.dump((play, seeds[share::cores]), worker.stdin)
            worker.stdin.flush()
        counts = [play(seeds[::cores])]
        for worker in workers:
            assert worker.stdout
            answer = worker.stdout.read()
            if status := worker.wait():
                raise ChildProcessError(f"A simulation worker ended with status {status}.")
            counts.append(pickle.loads(answer))
    return counts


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


def _leave_with_parent() -> None:
    """The input closes when the parent ends, even if it was killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _work() -> None:
    play, seeds = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    pickle.dump(play(seeds), sys.stdout.buffer)


if __name__ == "__main__":
    _work()
