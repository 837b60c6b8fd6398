"""Runs notebooks as Jupyter does: in a kernel, through nbclient."""

import json
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from queue import Empty
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import zmq
from jupyter_client.channels import AsyncZMQSocketChannel
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from threefronts.book.contents import Page
from threefronts.book.notebooks import cell_place
from threefronts.book.templates import Cell
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.language import Catalog
from threefronts.widgets.edition import Edition

_ = Catalog(__name__)

CELL_MINUTES = 10
# Nobody debugs a published page, and the debugger is slow to import.
_START = "import sys; sys.modules['debugpy'] = None; from ipykernel.kernelapp import main; main()"
# Always this Python, whatever other kernels the machine has.
KERNEL_SPEC = KernelSpec(
    argv=[sys.executable, "-P", "-c", _START, "-f", "{connection_file}", "--HistoryManager.enabled=False"],
    language="python",
)
_AFRESH = """
import gc
from IPython import get_ipython
from ipywidgets import Widget
Widget.close_all()
gc.freeze()  # Or each reset would search all that has been imported for garbage.
get_ipython().reset()
"""
_NOTES = "from threefronts.book.site import kernel_notes"

_running: set[Any] = set()


class ShellChannel(AsyncZMQSocketChannel):
    def send(self, msg: dict[str, Any]) -> None:
        super().send(msg)
        # Sending swallows the signal of a reply that has just come in; this wakes whoever awaits it.
        assert self.socket
        self.socket.get(zmq.EVENTS)


class _Manager(AsyncKernelManager):
    @property
    def kernel_spec(self) -> KernelSpec:
        return KERNEL_SPEC


@dataclass(frozen=True)
class Run:
    cells: list[Cell]
    """With their outputs."""
    widgets: dict[str, dict[str, Any]]
    """The state of each, by its id."""
    notes: dict[str, Any]
    """What `kernel_notes` saw of a GM's notebook."""


def unseen(*lines: str) -> str:
    """Code that leaves no name behind for a notebook to meet."""
    return "exec({!r}, {{}})".format("\n".join(lines))


def preamble(page: Page, language: str, edition: dict[str, Any]) -> str:
    """What any kernel runs before a page's cells."""
    return unseen(
        "from threefronts.book.site.live import begin, work_in",
        f"begin({language!r}, {edition!r})",
        f"work_in({str(page.source.parent)!r})" if page.own else "",
    )


class Runner:
    def __init__(self, manager: AsyncKernelManager, client: Any) -> None:
        self._manager, self._client = manager, client

    async def run(self, page: Page, cells: list[Cell], language: str, edition: Edition) -> Run:
        """Raises an InputError that names the cell, if one fails."""
        opening = [unseen(_AFRESH), preamble(page, language, asdict(edition))]
        if page.own:
            opening.append(unseen(_NOTES, f"kernel_notes.start({str(page.folder_of_book)!r})"))
        notebook: Any = nbformat.from_dict({"cells": cells})  # type: ignore[no-untyped-call]
        executor = self._executor(notebook)
        with located(str(page.source)):
            await self._ask("\n".join(opening))
            for index, cell in enumerate(notebook.cells):
                cell["outputs"] = []
                with located(cell_place(index, cell)):
                    await _execute(executor, cell, index)
            notes = await self._ask(unseen(_NOTES, "kernel_notes.tell()")) if page.own else "{}"
        return Run(notebook.cells, executor.widget_state, json.loads(notes))

    def _executor(self, notebook: Any) -> NotebookClient:
        executor = NotebookClient(notebook, self._manager, timeout=60 * CELL_MINUTES, record_timing=False)
        # Left alone, it would drop any output that a busy machine delivers a few seconds late.
        executor.iopub_timeout, executor.raise_on_iopub_timeout = 60 * CELL_MINUTES, True
        executor.kc = self._client
        return executor

    async def _ask(self, code: str) -> Any:
        """What it displays as JSON text, if anything."""
        cell: Any = nbformat.v4.new_code_cell(code)  # type: ignore[no-untyped-call]
        notebook = nbformat.v4.new_notebook(cells=[cell])  # type: ignore[no-untyped-call]
        await _execute(self._executor(notebook), cell, 0, store_history=False)
        return next((output.data["text/plain"] for output in cell.outputs if "data" in output), None)


async def _execute(executor: NotebookClient, cell: Any, index: int, store_history: bool = True) -> None:
    try:
        await executor.async_execute_cell(cell, index, store_history=store_history)
    except CellExecutionError as error:
        raise InputError(f"{error.ename}: {error.evalue}") from None
    except CellTimeoutError:
        raise InputError(_("It is still running after {minutes} minutes.", minutes=CELL_MINUTES)) from None
    except DeadKernelError:
        raise InputError(_("Python stopped while running it.")) from None


@asynccontextmanager
async def new_kernel() -> AsyncIterator[Runner]:
    """It ends with the block, or with this process, however that ends."""
    environment = os.environ | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
    with TemporaryDirectory(prefix="threefronts-") as private:
        # Socket files where there are such things, rather than ports that any local user can try.
        sockets = {} if sys.platform == "win32" else {"transport": "ipc", "ip": f"{private}/kernel"}
        manager: Any = _Manager(connection_file=str(Path(private, "kernel.json")), **sockets)
        await manager.start_kernel(env=environment, stdout=DEVNULL, stderr=DEVNULL)
        _running.add(process := manager.provisioner.process)
        client = manager.client(shell_channel_class=ShellChannel)
        # A connection is tried before its kernel listens, and would wait 100 ms to try again.
        client.context.setsockopt(zmq.RECONNECT_IVL, 10)
        client.allow_stdin = False
        try:
            await until_heard(manager, client)
            yield Runner(manager, client)
        finally:
            _running.discard(process)
            process.kill()
            client.context.destroy(linger=0)
            await manager.shutdown_kernel(now=True)


async def until_heard(manager: Any, client: Any) -> None:
    """Output is lost until its channel is joined, so ask until some is heard."""
    while await manager.is_alive():
        with suppress(Empty):
            client.iopub_channel.start()
            client.kernel_info()
            await client.get_iopub_msg(timeout=0.5)
            return


def end_kernels() -> None:
    """Ctrl+C does not reach them, nor the threads that wait for them."""
    for process in _running.copy():
        process.kill()
