"""Starting and stopping the server."""

import ipaddress
import math
import re
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil
from tornado.netutil import bind_sockets

from threefronts.book.contents import Book
from threefronts.book.site.server.kernel_parent import KernelParent
from threefronts.rules.core.errors import InputError
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

USUAL_PORTS = range(8866, 8916)
MAX_KERNELS = 60
IDLE_MINUTES = 30


def serve(
    *,
    port: int | None = None,
    ip: str = "127.0.0.1",
    base_url: str = "/",
    open_browser: bool = True,
    book: Book,
    max_kernels: int = MAX_KERNELS,
    idle_minutes: float = IDLE_MINUTES,
    fork: bool = sys.platform == "linux",
    render_ahead: bool = True,
) -> None:
    """Publish the book until interrupted. With no `port`, the first free one of the usual is taken.

    `fork` is off on Windows, which cannot, and on macOS, whose system libraries may not survive it.
    `render_ahead` runs a language's other notebooks once one of its pages has been asked for.
    """
    base_url = _checked_base_url(base_url)
    if max_kernels < 1 or not 0 < idle_minutes < math.inf:
        raise InputError(_("The number of kernels and their idle time should be more than 0."))
    sockets = _listen(ip, port)
    _allow_many_open_files()
    with suppress(KeyboardInterrupt), _leaving_no_process():
        # Started first, so that it warms up while Voila is being imported.
        parent = KernelParent(book) if fork else None
        from threefronts.book.site.server.application import BookVoila
        from threefronts.book.site.server.library import open_library

        application = BookVoila(
            base_url=base_url,
            open_browser=open_browser,
            address=_origin(ip, sockets[0]) + base_url,
            sockets=sockets,
            library=open_library(book, render_ahead),
            kernel_parent=parent,
            max_kernels=max_kernels,
            idle_seconds=max(1, round(60 * idle_minutes)),
        )
        application.initialize([])
        application.start()


def _checked_base_url(base_url: str) -> str:
    parts = [part for part in base_url.split("/") if part]
    if not all(re.fullmatch(r"[\w~-][\w.~-]*", part, re.ASCII) for part in parts):
        raise InputError(_("The base URL “{url}” should be a plain path, such as /rules/.", url=base_url))
    return "/".join(["", *parts, ""])


def _listen(ip: str, port: int | None) -> list[socket.socket]:
    if port is not None and not 0 <= port <= 65535:
        raise InputError(_("The port should be a whole number from 0 to 65535."))
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            return bind_sockets(candidate, ip)
        except OSError as error:
            reason = error.strerror
    message = _.later("Cannot listen on {ip}, port {port}: {reason}.")
    raise InputError(message(ip=ip, port=candidate, reason=reason))


def _origin(ip: str, listening: socket.socket) -> str:
    bound, port = listening.getsockname()[:2]
    host = "localhost" if ipaddress.ip_address(bound).is_unspecified else ip
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _allow_many_open_files() -> None:
    """Each kernel takes about ten, and the usual limit is 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10240)), hard))


@contextmanager
def _leaving_no_process() -> Iterator[None]:
    others = set(psutil.Process().children(recursive=True))
    try:
        yield
    finally:
        ours = set(psutil.Process().children(recursive=True)) - others
        for process in ours:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(ours, timeout=2)
