"""Work in progress, kept in the visitor's browser so that no tab can overwrite another's.

A copy's key comes from its content, so a key is never written with anything else. Saving adds a copy
and removes the one that it follows from; the copies that follow one another make a line.
Each tab also keeps its open copy to itself, which is what a reload finds. If another tab has gone on
with that copy, this tab's next save begins a line of its own.
"""

from __future__ import annotations

import base64
import hashlib
import json
import time
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from operator import attrgetter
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
    def line(self) -> str:
        """The key of the first copy in its line."""
        return str(self.facts.get("line", self.key))

    @property
    def is_sample(self) -> bool:
        """It holds no work of the reader's, so it is kept only while it is open."""
        return bool(self.facts.get("sample"))

    @property
    def body(self) -> str:
        return self.stored.partition("\n")[2] if self.time else self.stored

    @property
    def text(self) -> str:
        if not (body := self.body).startswith(_PACKED):
            return body
        try:
            return zlib.decompress(base64.b64decode(body.removeprefix(_PACKED))).decode()
        except (ValueError, zlib.error):
            raise InputError(_("The copy in this browser is damaged.")) from None


class Shelf:
    """The panel remembers `keys`, and calls `storage_changed` from its own."""

    def __init__(self, panel: Panel, name: str) -> None:
        self._panel = panel
        self._prefix, self._tab_key, self._open_key = f"{name}.", f"tab:{name}", f"open.{name}"
        self.keys = [f"{self._prefix}*", self._tab_key, self._open_key]
        self.held: Copy | None = None
        """The copy that this tab has open, which its next save replaces."""
        self._discarded: dict[str, Copy] = {}

    def last_open(self) -> Copy | None:
        """What this tab had open, else what any tab did. Once its text has been read, `hold` it."""
        if (stored := self._panel.stored.get(self._tab_key)) is None:
            copies, line = self._copies(), self._panel.stored.get(self._open_key)
            return min(copies, key=lambda copy: copy.line != line, default=self.held)
        copy = Copy.read(self._key(stored), stored)
        self._keep_unless_followed(copy)
        return copy

    def others(self) -> list[Copy]:
        """The reader's work apart from the open copy, newest first."""
        return [copy for copy in self._copies() if copy != self.held and not copy.is_sample]

    def find(self, key: str) -> Copy:
        if not key.startswith(self._prefix) or key not in self._panel.stored:
            raise InputError(_("Another tab has just changed or deleted that one."))
        return Copy.read(key, self._panel.stored[key])

    def hold(self, copy: Copy) -> None:
        self.held = copy
        for key, value in [(self._tab_key, copy.stored), (self._open_key, copy.line)]:
            if self._panel.stored.get(key) != value:
                self._panel.store(key, value, is_work=False)
        self._remove(other for other in self._copies() if other.is_sample and other != copy)

    def let_go(self) -> None:
        """Leave the open copy on the shelf, once: the next save begins another."""
        if held := self.held:
            self._remove([copy for copy in self._copies() if copy.body == held.body][1:])
        self.held = None

    def save(self, text: str, title: str, /, **facts: object) -> None:
        """Replace the open copy. `facts` are plain data that a list can show without reading `text`."""
        if len(text) > _LONGEST_PLAIN:
            text = _PACKED + base64.b64encode(zlib.compress(text.encode(), 1)).decode()
        if (held := self.held) and held.body == text and facts.items() <= held.facts.items():
            return
        if held and not held.is_sample and not self._sequel(held):
            facts["line"] = held.line
        stored = f"{json.dumps([time.time(), title, facts])}\n{text}"
        copy = Copy.read(self._key(stored), stored)
        self._panel.store(copy.key, stored, held.key if held else None, is_work=not copy.is_sample)
        self.hold(copy)

    def discard(self, key: str) -> None:
        """Delete a copy. Discarding it again while the list still offers that brings it back."""
        if key in self._discarded and key not in self._panel.stored:
            self._panel.store(key, self._discarded.pop(key).stored)
            return
        self._discarded[key] = copy = self.find(key)
        self._remove([copy])
        if self._panel.stored.get(self._tab_key) == copy.stored:
            self._panel.store(self._tab_key, None)

    def storage_changed(self) -> None:
        if self.held and not self.held.is_sample:
            self._keep_unless_followed(self.held)

    def overtaken_notice(self, opens: str) -> Child:
        """Says if another tab has gone on with the open copy. Its button calls `opens(key)`."""
        if not (sequel := self.held and self._sequel(self.held)):
            return None
        return tag(
            ".tf-verdict.tf-accent.tf-fight-overtaken",
            tag("p", _("This has changed in another tab. If you go on here, both versions are kept.")),
            button(_("Show the newer one"), act(opens, sequel.key)),
            role="status",
            data_key="overtaken",
        )

    def listing(
        self,
        opens: str,
        discards: str,
        describe: Callable[[Copy], Child] | None = None,
        entitle: Callable[[Copy], str] = attrgetter("title"),
    ) -> Child:
        """The other copies, with buttons that call the actions `opens(key)` and `discards(key)`."""
        gone = [copy for key, copy in self._discarded.items() if key not in self._panel.stored]
        rows = []
        for copy in sorted([*self.others(), *gone], key=lambda copy: -copy.time):
            title = entitle(copy) or (_("Untitled") if copy.time else _("Unreadable"))
            does = act(discards, copy.key)
            if copy in gone:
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

    def _copies(self) -> list[Copy]:
        """Newest first."""
        stored = self._panel.stored.items()
        copies = [Copy.read(key, text) for key, text in stored if key.startswith(self._prefix)]
        return sorted(copies, key=lambda copy: (-copy.time, copy.key))

    def _sequel(self, copy: Copy) -> Copy | None:
        """The copy that another tab has put in this one's place."""
        if copy.key in self._panel.stored:
            return None
        return next(
            (other for other in self._copies() if other.line == copy.line and other.time > copy.time), None
        )

    def _keep_unless_followed(self, copy: Copy) -> None:
        if copy.key not in self._panel.stored and not self._sequel(copy):
            self._panel.store(copy.key, copy.stored, is_work=not copy.is_sample)

    def _remove(self, copies: Iterable[Copy]) -> None:
        for copy in copies:
            self._panel.store(copy.key, None)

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
