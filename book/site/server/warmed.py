"""The process that kernels are forked from, so that they start at once and share most of their memory.

It reads the book from standard input, and then requests: a connection file to fork a kernel for, or
None to warm up by one more step. When the input ends, the server is gone, and so are all kernels.
"""

import gc
import os
import pickle
import random
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from importlib import import_module
from typing import Any, NoReturn

from ipykernel.kernelapp import IPKernelApp
from ipykernel.zmqshell import ZMQInteractiveShell
from ipywidgets import Widget, register_comm_target
from traitlets.config import Config

from threefronts.book.contents import Book
from threefronts.book.notebooks import live_cells
from threefronts.book.site.live import begin
from threefronts.rules.core.packages import package_files
from threefronts.rules.language import read_catalog

KERNEL_NICENESS = 5
"""Below the server's priority, so that text goes out at once however many simulations run."""


def _make_shell() -> None:
    """The part of a kernel that has no socket or thread, and so can be made once for all of them."""
    # No visitor can debug, and each kernel would load its own copy of the debugger.
    sys.modules["debugpy"] = None  # type: ignore[assignment]
    for module in ("ipykernel.debugger", "IPython.core.debugger"):
        import_module(module)
    shell: Any = ZMQInteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.run_cell("pass", silent=True)
    register_comm_target()


def _warming(book: Book) -> Iterator[bool]:
    """Import what the pages import, and fill the caches of formulas, samples and catalogs."""
    begin("en", asdict(book.edition))
    for page in book.pages:
        # A GM's notebook may change anything, so it runs only in the kernels of its own readers.
        if not page.own:
            # A page that fails here fails again in its visitor's kernel, which reports it.
            with suppress(Exception):
                exec("\n".join(live_cells(page)), {})
            Widget.close_all()
            yield True
    for catalog in package_files(".po").values():
        read_catalog(catalog)
        yield True
    gc.collect()


def _become_kernel(connection_file: str, parent: int) -> NoReturn:
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.nice(KERNEL_NICENESS)
        random.seed()
        application: Any = IPKernelApp.instance(parent_handle=parent, capture_fd_output=False)
        application.initialize(["-f", connection_file])
        ZMQInteractiveShell.instance().kernel = application.kernel
        application.start()
    except BaseException:
        traceback.print_exc(file=sys.__stderr__)
    finally:
        os._exit(1)


def main() -> None:
    # The pipes move aside, so that nothing a notebook reads or prints can reach them.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    parent = os.getpid()
    _make_shell()
    steps = _warming(pickle.load(requests))
    pickle.dump(True, answers)
    while True:
        if (connection_file := pickle.load(requests)) is None:
            pickle.dump(next(steps, False), answers)
            continue
        # The collector would otherwise write to every shared object, and so copy it for each kernel.
        gc.freeze()
        if not (child := os.fork()):
            requests.close()
            answers.close()
            _become_kernel(connection_file, parent)
        pickle.dump(child, answers)


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        main()
    os.killpg(os.getpid(), signal.SIGKILL)
