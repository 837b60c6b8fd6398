"""Runs a page's live cells, and carries its widgets' messages to and from the page."""

import ast
import builtins
import json
import sys
import traceback
import zlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import comm
from comm.base_comm import BaseComm

from threefronts.book.site.output_widgets import redirect_outputs
from threefronts.book.site.static.browser.imports import OnDemand, import_widget_libraries
from threefronts.book.site.static.browser.shell import Shell
from threefronts.rules.core.registry import MANIFESTS

Post = Callable[[str, Sequence[Any]], None]
"""Takes a message as JSON, and its binary buffers."""


class Kernel:
    """One for the worker's whole life. Making it takes over `IPython` and `comm`."""

    def __init__(self, post: Post, modules_folder: Path = Path("/notebook")) -> None:
        self.cells_run = 0
        self._modules_folder = modules_folder
        self._modules: list[Path] = []
        self._post = post
        self._comms = comm.get_comm_manager().comms
        self._stock_widgets = False
        self._namespace: dict[str, Any] = {}
        self._shell = Shell(self._show)
        self._shell.install()
        vars(builtins)["display"] = self._shell.display
        comm.create_comm = type("PageComm", (BaseComm,), {"publish_msg": self._publisher()})
        import_widget_libraries()

    def open(self, page_json: str) -> bool:
        """Run a page's cells, and say whether they all ran."""
        from threefronts.book.site.live import begin

        page = json.loads(page_json)
        self._stock_widgets = page["stockWidgets"]
        if self._stock_widgets:
            redirect_outputs(self._shell.capture)
        begin(page["language"], page["edition"])
        self._namespace = {"__name__": "__main__"}
        self._add_modules(page.get("modules", {}))
        self.cells_run = 0
        # A widget after a failed cell would take the wrong place on the page, so none runs.
        while self.cells_run < len(page["cells"]) and self._attempt(self._run, page["cells"][self.cells_run]):
            self.cells_run += 1
        return self.cells_run == len(page["cells"])

    def receive(self, comm_id: str, data_json: str, buffers: Iterable[Any] = ()) -> None:
        if comm_id in self._comms:
            binary = [buffer.to_memoryview() for buffer in buffers]
            message = {"content": {"data": json.loads(data_json)}, "buffers": binary}
            self._attempt(self._comms[comm_id].handle_msg, message)

    def close(self) -> None:
        """The page has been left."""
        from ipywidgets.widgets.widget import Widget

        Widget.close_all()
        self._namespace = {}
        self._remove_modules()

    def _add_modules(self, sources: dict[str, str]) -> None:
        """Those beside a GM's notebook, by their paths from it."""
        if sources:
            # Bytecode that was kept from another page or build is known by its source's path.
            folder = self._modules_folder / str(zlib.crc32(json.dumps(sources).encode()))
            for path, source in sources.items():
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_text(source, "utf-8")
            sys.path.append(str(folder))
            self._modules = [folder]

    def _remove_modules(self) -> None:
        """The next notebook may have others of the same names."""
        while self._modules:
            sys.path.remove(folder := str(self._modules.pop()))
            for name, module in list(sys.modules.items()):
                if str(getattr(module, "__spec__", "")).count(folder):
                    del sys.modules[name]

    def _attempt(self, work: Callable[[Any], None], argument: object) -> bool:
        try:
            work(argument)
        except Exception:
            self._tell("error", text=traceback.format_exc())
            return False
        return True

    def _run(self, source: str) -> None:
        cell = ast.parse(source, "<cell>")
        last = cell.body[-1] if cell.body else None
        if not isinstance(last, ast.Expr) or _is_silenced(source, last):
            exec(compile(cell, "<cell>", "exec"), self._namespace)
            return
        exec(compile(ast.Module(cell.body[:-1], []), "<cell>", "exec"), self._namespace)
        self._shell.display(eval(compile(ast.Expression(last.value), "<cell>", "eval"), self._namespace))

    def _show(self, comm_id: str) -> None:
        from threefronts.book.site.live import widget_by_id
        from threefronts.widgets.kit.panel import Panel

        widget = widget_by_id(comm_id)
        if isinstance(widget, Panel):
            self._tell("panel", id=comm_id, state=widget.get_state(["html", "remembers"]))
        else:
            self._tell("stock", id=comm_id)

    def _publisher(self) -> Callable[..., None]:
        def publish(sender: BaseComm, kind: str, data: Any, buffers: Any = None, **keys: Any) -> None:
            if kind == "comm_msg" or self._stock_widgets:
                self._tell(kind, buffers or (), id=sender.comm_id, data=data)

        return publish

    def _tell(self, kind: str, buffers: Sequence[Any] = (), **message: object) -> None:
        self._post(json.dumps({"kind": kind, **message}), buffers)


def _is_silenced(source: str, last: ast.Expr) -> bool:
    """By a semicolon, which a comment may follow."""
    line = source.splitlines()[(last.end_lineno or 1) - 1].encode()
    return line[last.end_col_offset :].lstrip().startswith(b";")


def start(post: Post, install: Callable[[str], bool]) -> Kernel:
    """The worker's way in. `install` fetches a package by name, if the site has it."""
    sys.meta_path.append(OnDemand(install))
    MANIFESTS.update(json.loads(Path(__file__).with_name("games.json").read_bytes()))
    return Kernel(post)
