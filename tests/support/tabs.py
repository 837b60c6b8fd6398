"""A browser's storage and tabs, for testing what widgets remember without starting one."""

import base64
import json


class Browser:
    def __init__(self):
        self.local = {}
        self.tabs = []
        self.is_full = False

    def tab(self, duplicate_of=None):
        self.tabs.append(Tab(self, dict(duplicate_of.session) if duplicate_of else {}))
        return self.tabs[-1]

    @property
    def copies(self):
        """What is on the shelves, without the notes of which copy was left open."""
        return {key: value for key, value in self.local.items() if not key.startswith("open.")}

    def spread(self):
        """Tell each widget of changes that others have made, until all is quiet."""
        while behind := [tab for tab in self.tabs if tab.panel and tab.heard != tab.remembered()]:
            behind[0].relay("hear_storage", behind[0].remembered())


class Tab:
    def __init__(self, browser, session):
        self.browser, self.session = browser, session
        self.panel = self.heard = self.went_to = None
        self.downloads = {}

    def open(self, panel, **page):
        self.panel = panel
        panel.send = self._obey
        self.do("hello", {"stored": self.remembered(), **page})
        return panel

    def close(self):
        """The widget is gone, as with a dead kernel, but the tab's own storage stays."""
        self.panel = None

    def do(self, *action):
        self.relay(*action)
        self.browser.spread()

    def upload(self, action, name, content):
        self.do(action, name, base64.b64encode(content).decode())

    def relay(self, *action):
        self.panel.perform(*json.loads(json.dumps(action)))
        self.heard = self.remembered()

    def remembered(self):
        def is_wanted(key):
            return any(key.startswith(w[:-1]) if w.endswith("*") else key == w for w in self.panel.remembers)

        return {key: value for key, value in (self.browser.local | self.session).items() if is_wanted(key)}

    def _obey(self, message):
        if message["do"] == "store":
            self._store(message["key"], message["value"], message.get("replacing"))
        elif message["do"] == "download":
            self.downloads[message["name"]] = base64.b64decode(message["base64"])
        elif message["do"] == "go":
            self.went_to = message["href"]

    def _store(self, key, value, replacing):
        place = self.session if key.startswith("tab:") else self.browser.local
        if value is None:
            place.pop(key, None)
        elif not self.browser.is_full:
            place.pop(replacing, None)
            place[key] = value
