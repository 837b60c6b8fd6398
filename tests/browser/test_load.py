"""A bounded crowd on loopback: no page fails, and the memory comes back."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Barrier

from tests.support.servers import eventually, serving
from tests.support.sockets import whole_visit

PAGE = "cards/reach"
CROWD = 30
IN_TURN = 300


def heap_kilobytes(server):
    """Leaves out mapped libraries, whose share changes as other tests start and stop processes."""
    total = 0
    for member in server.family():
        with suppress(FileNotFoundError, ProcessLookupError):
            usage = Path(f"/proc/{member.pid}/smaps_rollup").read_text()
            total += sum(map(int, re.findall(r"Pss_Anon: +(\d+)", usage)))
    return total


def is_still(server):
    """A spare kernel that has just been forked is still growing."""
    before = heap_kilobytes(server)
    time.sleep(1)
    return abs(heap_kilobytes(server) - before) < 200


def test_thirty_at_once_and_then_three_hundred_in_turn():
    with serving() as server:

        def rest():
            eventually(lambda: len(server.kernels()) == 2)
            eventually(lambda: is_still(server))
            return heap_kilobytes(server), server.process.num_fds()

        def visit(together=None):
            with whole_visit(server.url, PAGE):
                return together and together.wait(120)

        rest()
        visit()
        baseline, files = rest()

        with ThreadPoolExecutor(CROWD) as crowd:
            assert len(set(crowd.map(visit, [Barrier(CROWD)] * CROWD))) == CROWD
        for _ in range(IN_TURN):
            visit()

        eventually(lambda: server.process.num_fds() <= files + 20)
        assert rest()[0] < 1.15 * baseline
