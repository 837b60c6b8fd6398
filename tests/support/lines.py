"""A bad line between the browser and a test's own server: slow, silent or cut."""

import socket
import socketserver
import threading
import time
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from urllib.parse import urlsplit


class Line(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128
    round_trip = 0
    """In seconds."""
    is_silent = False
    """Connections stay open, and nothing gets through."""

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), None)
        self.far_port = urlsplit(url).port
        self.url = url.replace(f":{self.far_port}", f":{self.server_address[1]}")
        self.ends = []

    def cut(self):
        """Drop every connection. New ones work."""
        while self.ends:
            with suppress(OSError):
                self.ends.pop().shutdown(socket.SHUT_RDWR)
        self.is_silent = False

    def finish_request(self, near, address):
        with socket.create_connection(("127.0.0.1", self.far_port)) as far:
            self.ends += [near, far]
            threading.Thread(target=self._carry, args=[far, near], daemon=True).start()
            self._carry(near, far)

    def _carry(self, source, target):
        chunks = SimpleQueue()
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)

        def read():
            with suppress(OSError):
                while chunk := source.recv(65536):
                    if not self.is_silent:
                        chunks.put((time.monotonic() + self.round_trip / 2, chunk))
            chunks.put(None)

        threading.Thread(target=read, daemon=True).start()
        with suppress(OSError):
            for due, chunk in iter(chunks.get, None):
                time.sleep(max(0, due - time.monotonic()))
                target.sendall(chunk)
            target.shutdown(socket.SHUT_RDWR)


@contextmanager
def line_to(url):
    with Line(url) as line:
        threading.Thread(target=line.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield line
        finally:
            line.shutdown()
            line.cut()
