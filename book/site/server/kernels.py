"""The kernels that visitors borrow: a few kept ready, their number capped, the idle ones culled."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import nbformat
import zmq
import zmq.asyncio
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from voila.execute import VoilaExecutor

from threefronts.book.site import WIDGET_VIEW
from threefronts.book.site.execution import ShellChannel, until_heard
from threefronts.book.site.server.kernel_parent import KernelParent
from threefronts.book.site.server.launching import BookKernel

SPARES = 2


class Full(Exception):
    """Every kernel that the server allows is in use."""


@dataclass
class Kernel:
    id: str
    manager: BookKernel
    client: AsyncKernelClient

    async def run(self, sources: list[str]) -> list[tuple[str, dict[str, Any]]]:
        """Execute cells as Voila does, and give the id and state of each widget that they show."""
        cells = [nbformat.from_dict({"cell_type": "code", "source": s, "metadata": {}}) for s in sources]  # type: ignore[no-untyped-call]
        executor = VoilaExecutor(nbformat.NotebookNode(cells=cells), km=self.manager, record_timing=False)  # type: ignore[no-untyped-call]
        executor.kc = self.client
        for index, cell in enumerate(cells):
            await executor.execute_cell(cell, None, index)
        outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", ())]
        shown = [data[WIDGET_VIEW]["model_id"] for data in outputs if WIDGET_VIEW in data]
        return [(model, executor.widget_state[model]) for model in shown]

    async def death(self) -> None:
        while await self.manager.is_alive():
            await asyncio.sleep(0.5)


class Kernels(AsyncMappingKernelManager):
    """No kernel serves twice, so visitors share nothing."""

    def open(self, kernel_parent: KernelParent | None, most: int) -> None:
        self.kernel_parent = kernel_parent
        self.lent: set[str] = set()
        self._places = most
        self._spares: deque[asyncio.Task[Kernel]] = deque()
        self._is_stocking = False
        self._client_context = zmq.asyncio.Context()
        for context in (self.context, self._client_context):
            context.set(zmq.MAX_SOCKETS, 10240)
            # A connection is tried before its kernel listens, and would wait 100 ms to try again.
            context.setsockopt(zmq.RECONNECT_IVL, 10)

    async def end_all(self) -> None:
        self._is_stocking = False
        await asyncio.gather(*map(self.shutdown_kernel, self.list_kernel_ids()), return_exceptions=True)

    def close(self) -> None:
        """Left to the collector, a context can wait forever for a socket that is collected after it."""
        for context in (self.context, self._client_context):
            context.destroy(linger=0)

    async def stock(self) -> None:
        """Keep spares from now on. Any forked before the parent is warm would share little with it."""
        if self.kernel_parent:
            await self.kernel_parent.warm_up()
        self._is_stocking = True
        self.restock()

    def restock(self) -> None:
        while self._is_stocking and len(self._spares) < min(SPARES, self._places):
            self._spares.append(asyncio.create_task(self._start()))

    @asynccontextmanager
    async def lend(self) -> AsyncIterator[Kernel]:
        if not self._places:
            raise Full
        self._places -= 1
        kernel = None
        try:
            kernel = await self._take()
            self.lent.add(kernel.id)
            yield kernel
        finally:
            self._places += 1
            if kernel:
                await self._end(kernel)
            self.restock()

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        """Spares are meant to be idle."""
        if kernel_id in self.lent:
            await super().cull_kernel_if_idle(kernel_id)  # type: ignore[no-untyped-call]

    async def shutdown_kernel(  # type: ignore[override]
        self, kernel_id: str, now: bool | None = True, restart: bool | None = False
    ) -> None:
        """At once and only once: a kernel has nothing to save, and may be too busy to listen."""
        self.lent.discard(kernel_id)
        if kernel_id in self and not self.get_kernel(kernel_id).shutting_down:
            await super().shutdown_kernel(kernel_id, now=True)  # type: ignore[no-untyped-call]

    async def _take(self) -> Kernel:
        while self._spares:
            kernel = await self._spares.popleft()
            if await kernel.manager.is_alive():
                return kernel
            await self._end(kernel)
        return await self._start()

    async def _start(self) -> Kernel:
        kernel_id = await self.start_kernel()
        manager: Any = self.get_kernel(kernel_id)
        client = manager.client(context=self._client_context, shell_channel_class=ShellChannel)
        kernel = Kernel(kernel_id, manager, client)
        kernel.client.allow_stdin = False
        await until_heard(manager, client)
        if not self.kernel_parent:
            await kernel.run(["import threefronts.book.site.live"])
        return kernel

    async def _end(self, kernel: Kernel) -> None:
        kernel.client.shell_channel.stop()
        kernel.client.iopub_channel.stop()
        await self.shutdown_kernel(kernel.id)
