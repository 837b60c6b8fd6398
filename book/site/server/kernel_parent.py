"""The server's hold on the warmed process from which kernels are forked (see `warmed`)."""

import asyncio
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from threefronts.book.contents import Book


class KernelParent:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._one_at_a_time = ThreadPoolExecutor(1)
        self._start()

    async def fork(self, connection_file: str) -> int:
        """Start a kernel, and give its process id."""
        if self._process.poll() is not None:
            self._start()
            self._warming_again = asyncio.create_task(self.warm_up())
        return int(await self._ask(connection_file))

    async def warm_up(self) -> None:
        """Return once every page has been run there. Kernels can be forked in the meantime."""
        with suppress(EOFError, BrokenPipeError):
            while await self._ask(None):
                pass

    def _start(self) -> None:
        command = [sys.executable, "-P", "-m", "threefronts.book.site.server.warmed"]
        # In a session of its own, Ctrl-C reaches only the server, which then stops things in order.
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        self._one_at_a_time.submit(_exchange, self._process, self._book)

    async def _ask(self, request: str | None) -> Any:
        return await asyncio.wrap_future(self._one_at_a_time.submit(_exchange, self._process, request))


def _exchange(process: subprocess.Popen[bytes], request: object) -> Any:
    assert process.stdin and process.stdout
    pickle.dump(request, process.stdin)
    process.stdin.flush()
    return pickle.load(process.stdout)
