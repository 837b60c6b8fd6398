"""Voila's application, with the book's template, routes and kernels.

Its file, contents, tree and login routes are left out, so there is nothing to browse.
"""

import asyncio
import logging
import re
import shutil
import signal
import socket
import threading
import webbrowser
from pathlib import Path
from typing import Any

from jupyter_server.auth.identity import IdentityProvider, User
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from tornado.web import GZipContentEncoding, RedirectHandler
from traitlets.config import Config
from voila.app import Voila

from threefronts.book.site.server.handlers import BookHandler, FileHandler, OtherAddressHandler, PageHandler
from threefronts.book.site.server.kernel_parent import KernelParent
from threefronts.book.site.server.kernels import Kernels
from threefronts.book.site.server.launching import BookKernel
from threefronts.book.site.server.library import Library
from threefronts.book.site.server.stock_widgets import EXTENSIONS, ChannelsHandler, KernelStatusHandler
from threefronts.book.site.server.visit import VisitHandler
from threefronts.rules.language import LANGUAGES, Catalog

_ = Catalog(__name__)

_TEMPLATE = Path(__file__).parent / "template"
_FRONT_END_ROUTES = ("voila/static/", "voila/labextensions/", "voila/api/themes/")
_LOOK_SECONDS = 0.5
MAX_MESSAGE_BYTES = 16 * 2**20
"""Room for the largest upload, and for all that a browser can have stored."""


class _Anyone(IdentityProvider):
    """Readers do not log in, and are given no cookie."""

    def __init__(self, **traits: Any) -> None:
        super().__init__(parent=traits["parent"], token="")

    def get_user(self, handler: Any) -> User:
        return User("reader")


class BookVoila(Voila):  # type: ignore[misc]
    def __init__(
        self,
        *,
        address: str,
        sockets: list[socket.socket],
        library: Library,
        kernel_parent: KernelParent | None,
        max_kernels: int,
        idle_seconds: int,
        **traits: Any,
    ) -> None:
        config = Config(
            VoilaConfiguration={"multi_kernel_manager_class": Kernels, "extension_allowlist": EXTENSIONS},
            MappingKernelManager={
                "kernel_manager_class": f"{BookKernel.__module__}.{BookKernel.__name__}",
                "cull_idle_timeout": idle_seconds,
                "cull_interval": min(idle_seconds, 30),
                "cull_connected": True,
                "cull_busy": True,
                "buffer_offline_messages": False,
                "allow_tracebacks": False,
            },
        )
        super().__init__(
            config=config,
            # A voila.py or voila.json that happens to be on the machine must not open this server up.
            config_file_paths=[],
            root_dir=str(_TEMPLATE),
            identity_provider_class=_Anyone,
            log_level=logging.ERROR,
            tornado_settings={
                "websocket_max_message_size": MAX_MESSAGE_BYTES,
                "log_function": lambda handler: None,
            },
            **traits,
        )
        self.address = address
        self.sockets = sockets
        self.library = library
        self.kernel_parent = kernel_parent
        self.max_kernels = max_kernels

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(_TEMPLATE))

    def init_handlers(self) -> list[tuple[Any, ...]]:
        base = re.escape(self.base_url)
        language = f"({'|'.join(LANGUAGES)})"
        page = r"([^/]+/[^/]+?)"
        kernel = r"api/kernels/([\w-]+)"
        routes = [
            (rf"{language}/{page}(?:\.html)?", PageHandler),
            (rf"live/{language}/{page}", VisitHandler),
            (r"(|index\.html|(?:assets|files)/.+)", FileHandler),
            (rf"{language}/?", OtherAddressHandler),
            (rf"voila/render/(?:{language}/)?{page}\.ipynb", OtherAddressHandler),
            (kernel, KernelStatusHandler),
            (f"{kernel}/channels", ChannelsHandler),
        ]
        front_end = tuple(self.base_url + route for route in _FRONT_END_ROUTES)
        return [
            *(route for route in super().init_handlers() if route[0].startswith(front_end)),
            *((base + pattern, handler) for pattern, handler in routes),
            (rf"(?:/|{base}?)", RedirectHandler, {"url": self.base_url, "permanent": False}),
            (r".*", BookHandler),
        ]

    def listen(self) -> None:
        logging.getLogger("tornado").setLevel(logging.ERROR)
        self.app.add_transform(GZipContentEncoding)
        self.kernel_manager.open(self.kernel_parent, self.max_kernels)
        try:
            asyncio.run(self._serve())
        finally:
            self.kernel_manager.close()
            self.library.close()
            shutil.rmtree(self.connection_dir, ignore_errors=True)

    async def _follow_edits(self) -> None:
        while self.library.book.folder:
            await asyncio.sleep(_LOOK_SECONDS)
            try:
                self.library = await self.library.refreshed()
            except Exception:
                self.log.exception("The book could not be loaded again.")

    async def _serve(self) -> None:
        stopping = asyncio.Event()
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *details: loop.call_soon_threadsafe(stopping.set))
        server = HTTPServer(self.app, max_body_size=2**16)
        server.add_sockets(self.sockets)
        IOLoop.current().add_callback(self.kernel_manager.stock)
        following = asyncio.create_task(self._follow_edits())
        print(_("The book is at {address} (Ctrl+C stops it).", address=self.address), flush=True)
        if self.open_browser:
            threading.Thread(target=webbrowser.open, args=[self.address], daemon=True).start()
        await stopping.wait()
        following.cancel()
        server.stop()
        await self.kernel_manager.end_all()
