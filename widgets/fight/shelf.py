"""Work in progress, kept in the visitor's browser so that no tab can overwrite another's.

A copy's key comes from its content, so a key is never written with anything else. Saving adds a copy
and removes the one that it follows from; a tab that still has that one open puts it back.
Each tab also keeps its open copy to itself, which is what a reload finds.
"""

from __future__ import annotations

import base64
import hashlib
import json
import time
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from threefronts.rules.core.errors import InputError
from threefronts.rules.language import Catalog
from threefronts.widgets.kit.controls import button
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import Panel, act

_ = Catalog(__name__)

# Every save crosses the network and counts against the browser's few megabytes, so long ones are packed.
_LONGEST_PLAIN = 16_000
_PACKED = "zlib:"


@dataclass(frozen=True)
class Copy:
    """Stored as a line of JSON that describes it, then its text."""

    key: str
    stored: str
    time: float = 0
    title: str = ""
    facts: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def read(cls, key: str, stored: str) -> Copy:
        with suppress(ValueError):
            match json.loads(stored[: stored.index("\n")]):
                case [float(when), str(title), dict(facts)]:
                    return cls(key, stored, when, title, facts)
        return cls(key, stored)

    @property
    def text(self) -> str:
        body = self.stored.partition("\n")[2] if self.time else self.stored
        if not body.startswith(_PACKED):
            return body
        try:
            return zlib.decompress(base64.b64decode(body.removeprefix(_PACKED))).decode()
        except (ValueError, zlib.error):
            raise InputError(_("The copy in this browser is damaged.")) from None


class Shelf:
    """The panel remembers `keys`, and calls `storage_changed` from its own."""

    def __init__(self, panel: Panel, name: str) -> None:
        self._panel = panel
        self._prefix, self._tab_key = f"{name}.", f"tab:{name}"
        self.keys = [f"{self._prefix}*", self._tab_key]
        self.held: Copy | None = None
        """The copy that this tab has open, which its next save replaces."""
        self._discarded: Copy | None = None

    def last_open(self) -> Copy | None:
        """What this tab had open, else the newest copy. Once its text has been read, `hold` it."""
        if (stored := self._panel.stored.get(self._tab_key)) is None:
            return next(iter(self.others()), self.held)
        copy = Copy.read(self._key(stored), stored)
        self._put_back(copy)
        return copy

    def others(self) -> list[Copy]:
        """Every copy but the open one, newest first."""
        copies = [
            Copy.read(key, stored)
            for key, stored in self._panel.stored.items()
            if key.startswith(self._prefix) and not (self.held and key == self.held.key)
        ]
        return sorted(copies, key=lambda copy: -copy.time)

    def find(self, key: str) -> Copy:
        if not key.startswith(self._prefix) or key not in self._panel.stored:
            raise InputError(_("Another tab has just changed or deleted that one."))
        return Copy.read(key, self._panel.stored[key])

    def hold(self, copy: Copy) -> None:
        self.held = copy
        if self._panel.stored.get(self._tab_key) != copy.stored:
            self._panel.store(self._tab_key, copy.stored)

    def let_go(self) -> None:
        """Leave the open copy on the shelf: the next save begins another."""
        self.held = None

    def save(self, text: str, title: str, /, **facts: object) -> None:
        """Replace the open copy. `facts` are plain data that a list can show without reading `text`."""
        if len(text) > _LONGEST_PLAIN:
            text = _PACKED + base64.b64encode(zlib.compress(text.encode(), 1)).decode()
        stored = f"{json.dumps([time.time(), title, facts])}\n{text}"
        copy = Copy.read(self._key(stored), stored)
        self._panel.store(copy.key, stored, replacing=self.held.key if self.held else None)
        self.hold(copy)

    def discard(self, key: str) -> None:
        """Delete a copy. Discarding it again while the list still offers that brings it back."""
        if self._discarded and self._discarded.key == key and key not in self._panel.stored:
            self._put_back(self._discarded)
            self._discarded = None
            return
        self._discarded = self.find(key)
        self._panel.store(key, None)
        if self._panel.stored.get(self._tab_key) == self._discarded.stored:
            self._panel.store(self._tab_key, None)

    def storage_changed(self) -> None:
        if self.held:
            self._put_back(self.held)

    def listing(self, opens: str, discards: str, describe: Callable[[Copy], Child] | None = None) -> Child:
        """The other copies, with buttons that call the actions `opens(key)` and `discards(key)`."""
        copies, gone = self.others(), self._discarded
        if gone and gone.key in self._panel.stored:
            gone = None
        rows = []
        for copy in sorted([*copies, gone] if gone else copies, key=lambda copy: -copy.time):
            title = copy.title or (_("Untitled") if copy.time else _("Unreadable"))
            does = act(discards, copy.key)
            if copy is gone:
                cells = [
                    tag("span.tf-hint", _("Deleted: {title}", title=title)),
                    button(_("Put it back"), does),
                ]
            else:
                about = bool(copy.time) and [describe and [describe(copy), " · "], _age(copy.time)]
                label = [tag("b", title), " ", tag("span.tf-hint", about)]
                cells = [
                    tag("button.tf-fight-pick", label, type="button", data_act=act(opens, copy.key)),
                    button(_("Delete"), does, aria_label=_("Delete {title}", title=title)),
                ]
            rows.append(tag("li", cells, data_key=copy.key))
        return tag("ul.tf-fight-shelf", rows) if rows else None

    def _put_back(self, copy: Copy) -> None:
        if copy.key not in self._panel.stored:
            self._panel.store(copy.key, copy.stored)

    def _key(self, stored: str) -> str:
        return self._prefix + hashlib.sha256(stored.encode(errors="replace")).hexdigest()[:16]


def _age(when: float) -> str:
    minutes = int(time.time() - when) // 60
    if minutes < 1:
        return _("just now")
    if minutes < 60:
        return _.plural("{count} minute ago", "{count} minutes ago", minutes)
    if minutes < 24 * 60:
        return _.plural("{count} hour ago", "{count} hours ago", minutes // 60)
    return _.plural("{count} day ago", "{count} days ago", minutes // (24 * 60))
