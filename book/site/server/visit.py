"""One open page: a WebSocket that holds a kernel for as long as it lasts.

The visitor chooses a page, never code, and can only call the actions of that page's Panels.
From the browser:  {"panel": n, "data": {"content": ...}}
To the browser:    {"panels": [state...]} once, then {"panel": n, "data": ...}; or {"notice": kind}
The browser also sends "ping", and takes the connection for lost when no "pong" comes.
"""

import asyncio
import json
import re
from contextlib import suppress
from typing import Any

from jupyter_server.base.websocket import WebSocketMixin
from nbclient.exceptions import DeadKernelError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from threefronts.book.site.execution import preamble, unseen
from threefronts.book.site.server.handlers import BookHandler, page_at
from threefronts.book.site.server.kernels import Full, Kernel
from threefronts.book.site.server.stock_widgets import front_end

_CRAWLER = re.compile(r"bot[/-]|spider|crawler|slurp|GoogleOther|\+https?://", re.IGNORECASE)
_FRAME = re.compile(r"(\x1b\[[\d;]*m)*(File|Cell) ")


class VisitHandler(WebSocketMixin, WebSocketHandler, BookHandler):  # type: ignore[misc]
    def initialize(self) -> None:
        BookHandler.initialize(self)
        self._left = asyncio.Event()
        self._kernel: Kernel | None = None
        self._panels: list[str] = []
        self._unanswered: set[str] = set()
        self._pong: asyncio.Future[None] | None = None

    async def get(self, *parts: str, **named: Any) -> None:
        language, address = parts
        self._page = page_at(self.library, address, language)
        self._facts = (await self.library.page(self._page, language)).facts
        await WebSocketHandler.get(self)

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 3}

    def open(self, *parts: str, **named: str) -> None:
        super().open()
        self.set_nodelay(True)
        self._hosting = asyncio.create_task(self._host())

    def on_close(self) -> None:
        self._left.set()

    def on_message(self, message: str | bytes) -> None:
        if message == "ping":
            self._answer_ping()
            return
        try:
            request = json.loads(message)
            comm_id, act = self._panels[request["panel"]], request["data"]["content"]["act"]
        except (ValueError, LookupError, TypeError, RecursionError):
            self.close(1008, "Not an action of a widget on this page")
            return
        # A Panel waits for each answer, so a longer queue is a flood that would pile up in memory.
        if not self._kernel or len(self._unanswered) > 2 * len(self._panels) + 4:
            self.close(1008, "Too many messages")
            return
        client = self._kernel.client
        content = {"comm_id": comm_id, "data": {"method": "custom", "content": {"act": act}}}
        call = client.session.msg("comm_msg", content)
        self._unanswered.add(call["msg_id"])
        client.shell_channel.send(call)

    def _answer_ping(self) -> None:
        """One at a time, so that answers that nobody reads cannot pile up."""
        if not self._pong or self._pong.done():
            self._pong = asyncio.create_task(self._write_if_open("pong"))

    async def _write_if_open(self, message: str | dict[str, str]) -> None:
        with suppress(WebSocketClosedError):
            await self.write_message(message)

    async def _host(self) -> None:
        notice = "lost"
        try:
            if _CRAWLER.search(self.request.headers.get("User-Agent", "")):
                raise Full
            if self._facts["cells"]:
                await self._hold_kernel()
        except Full:
            notice = "full"
        except (WebSocketClosedError, DeadKernelError):
            pass
        except Exception:
            self.log.exception("The widgets of %s could not start.", self._page.address)
            notice = "failed"
        await self._write_if_open({"notice": notice})
        self.close()

    async def _hold_kernel(self) -> None:
        """Until the visitor leaves or the kernel dies."""
        async with self.kernel_manager.lend() as kernel:
            work = asyncio.create_task(self._run_page(kernel))
            tasks = [work, asyncio.create_task(kernel.death()), asyncio.create_task(self._left.wait())]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            has_ended, self._kernel = work.done(), None
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            if has_ended:
                work.result()

    async def _run_page(self, kernel: Kernel) -> None:
        shown = await kernel.run([self._preamble(), *self._facts["cells"]])
        panels = [(model, state) for model, state in shown if "remembers" in state]
        self._panels = [model for model, state in panels]
        self._kernel = kernel
        opening: dict[str, Any] = {
            "panels": [{name: state[name] for name in ("html", "remembers")} for model, state in panels]
        }
        if stock := [model for model, state in shown if model not in self._panels]:
            opening["stock"] = front_end(self, kernel, stock)
        await self.write_message(opening)
        self.kernel_manager.restock()
        while True:
            await self._relay(await kernel.client.get_iopub_msg())

    def _preamble(self) -> str:
        lines = [preamble(self._page, self._facts["language"], self._facts["edition"])]
        if self._facts["stockWidgets"]:
            # A Panel inside an ordinary container is drawn by anywidget, which needs its script.
            lines.append(unseen("from threefronts.widgets.kit.panel import Panel; Panel.ships_assets = True"))
        return "\n".join(lines)

    async def _relay(self, message: dict[str, Any]) -> None:
        kind, content = message["msg_type"], message["content"]
        if kind == "comm_msg":
            for index, model in enumerate(self._panels):
                if model == content["comm_id"]:
                    await self.write_message(json.dumps({"panel": index, "data": content["data"]}))
        elif kind == "status" and content["execution_state"] == "idle":
            self._unanswered.discard(message["parent_header"].get("msg_id"))
        elif kind == "error":
            # An error's own words may quote the visitor's work, so only its kind and its frames are logged.
            frames = "\n".join(filter(_FRAME.match, content["traceback"]))
            self.log.error("A widget of %s failed with %s:\n%s", self._page.address, content["ename"], frames)
