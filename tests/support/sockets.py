"""A page's WebSocket, used as its runtime does, without the cost of a browser."""

import json
from contextlib import contextmanager

import requests
from websockets.sync.client import connect

HELLO = ["hello", {"stored": {}, "fragment": "", "address": ""}]


def fetch(url, **options):
    with requests.Session() as session:
        session.trust_env = False
        return session.get(url, timeout=90, **options)


def open_socket(url, **options):
    return connect(url.replace("http", "ws", 1), proxy=None, max_size=None, open_timeout=90, **options)


class LivePage:
    def __init__(self, socket):
        self.socket = socket
        self.opening = self.receive()
        self.html = [panel["html"] for panel in self.opening.get("panels", ())]

    def receive(self):
        return json.loads(self.socket.recv(timeout=90))

    def act(self, act, panel=0):
        """Call an action and give the Panel's HTML."""
        self.socket.send(json.dumps({"panel": panel, "data": {"method": "custom", "content": {"act": act}}}))
        while (data := self.receive()["data"]).get("content", {}).get("do") != "done":
            self.html[panel] = data.get("state", {}).get("html", self.html[panel])
        return self.html[panel]


@contextmanager
def live_page(url, address, language="en", **options):
    with open_socket(f"{url}live/{language}/{address}", **options) as socket:
        yield LivePage(socket)


@contextmanager
def whole_visit(url, address):
    """The text arrives and every widget answers."""
    response = fetch(f"{url}en/{address}.html")
    assert response.ok and "<h1" in response.text
    with live_page(url, address) as page:
        assert page.html, page.opening
        for panel in range(len(page.html)):
            assert "tf-panel" in page.act(HELLO, panel)
        yield page
