"""The server's hold on the warmed process from which kernels are forked (see `warmed`)."""

import asyncio
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from threefronts.book.contents import Book


class KernelParent:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._one_at_a_time = ThreadPoolExecutor(1)
        self._process = self._start()

    async def fork(self, connection_file: str) -> int:
        """Start a kernel, and give its process id."""
        return int(await self._ask(connection_file))

    async def warm_up(self) -> None:
        """Return once every page has been run there. Kernels can be forked in the meantime."""
        while await self._ask(None):
            pass

    def _start(self) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-P", "-m", "threefronts.book.site.server.warmed"]
        # In a session of its own, Ctrl-C reaches only the server, which then stops things in order.
        process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        self._greeted = False
        return process

    async def _ask(self, request: str | None) -> Any:
        return await asyncio.wrap_future(self._one_at_a_time.submit(self._exchange, request))

    def _exchange(self, request: str | None) -> Any:
        if self._process.poll() is not None:
            self._process = self._start()
        assert self._process.stdin and self._process.stdout
        if not self._greeted:
            pickle.dump(self._book, self._process.stdin)
            self._greeted = True
        pickle.dump(request, self._process.stdin)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)
