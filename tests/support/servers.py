"""The two published sites, each on a loopback port of its own."""

import fcntl
import functools
import os
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import psutil

from threefronts.book.contents import Book

_SERVE = """
from pathlib import Path
from threefronts.book.house import load_book
from threefronts.book.site.server.app import serve
folder = {folder!r}
serve(book=load_book(folder and Path(folder)), **{options!r})
"""


def eventually(condition, seconds=60):
    """Wait for something outside the browser, and give its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "The condition was never met."
        time.sleep(0.05)
    return value


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@dataclass
class Server:
    url: str
    process: psutil.Popen

    def family(self):
        return [
            member for member in (self.process, *self.process.children(recursive=True)) if is_running(member)
        ]

    def kernels(self):
        """The forked kernels, spares included."""
        return {member for member in self.family()[1:] if member not in self.process.children()}

    def megabytes(self):
        """Proportional set size, which counts shared memory once."""
        total = 0
        for member in self.family():
            with suppress(psutil.NoSuchProcess):
                total += member.memory_full_info().pss
        return total / 1e6


@contextmanager
def running(command, **options):
    """A server that prints its address on its first line."""
    process = psutil.Popen(command, stdout=subprocess.PIPE, text=True, **options)
    try:
        address = re.search(r"http://\S+", process.stdout.readline())
        assert address, "The server did not start."
        yield Server(address[0], process)
    finally:
        if process.poll() is None:
            process.terminate()
            if psutil.wait_procs([process], timeout=30)[1]:
                process.kill()
                raise AssertionError("The server did not stop when told to.")
        process.stdout.close()


def serving(folder=None, python=sys.executable, env=None, stderr=None, **options):
    """`serve` with these options, for the book or for the GM's edition in `folder`."""
    options = {"port": 0, "open_browser": False, "render_ahead": False} | options
    return running(
        [python, "-c", _SERVE.format(folder=folder and str(folder), options=options)], env=env, stderr=stderr
    )


@contextmanager
def _jupyter(command, folder):
    """One of Jupyter's servers, with its settings kept within `folder`."""
    port = free_port()
    private = {f"JUPYTER_{name}_DIR": str(folder / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    options = {"env": os.environ | private | {"JUPYTER_TOKEN": "test"}, "stderr": subprocess.DEVNULL}
    with psutil.Popen([*command, "--no-browser", "--port", str(port)], **options) as process:
        try:
            eventually(lambda: process.poll() is not None or is_listening(port))
            yield Server(f"http://127.0.0.1:{port}/", process)
        finally:
            process.terminate()


@contextmanager
def jupyterlab(folder, language, python=sys.executable):
    """The address of `threefronts lab`, kept within `folder`. Its token is "test"."""
    command = [python, "-m", "threefronts.book", "lab", folder / "my book", "--lang", language]
    # Containers often run as root.
    command.append("--allow-root")
    with _jupyter(command, folder) as server:
        yield server.url


def stock_voila(notebooks, folder):
    """`voila NOTEBOOKS`, with nothing of our server."""
    return _jupyter([sys.executable, "-m", "voila", notebooks, "--Voila.ip=127.0.0.1"], folder)


class _QuietFiles(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *arguments):
        pass


class _FileServer(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


@contextmanager
def hosting(folder):
    """The address of a plain file server for `folder`."""
    with _FileServer(("127.0.0.1", 0), functools.partial(_QuietFiles, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def build_once(out):
    """Build the static site, unless another worker of this run has."""
    from threefronts.book.site.static.build import build

    out.parent.mkdir(parents=True, exist_ok=True)
    with out.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (out / "index.html").exists():
            build(out, Book())


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
