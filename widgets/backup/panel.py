"""The page that backs up a reader's work, and restores it."""

from __future__ import annotations

import json
from collections import Counter
from datetime import date

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.registry import game_by_id, game_ids
from threefronts.rules.language import Catalog, comma
from threefronts.widgets.backup import archive
from threefronts.widgets.backup.archive import MAX_BYTES, Entries, Merger, fingerprint, kind_of, work_in
from threefronts.widgets.kit.controls import button, controls, file_button, heading, uploaded, verdict
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import Panel, act, action
from threefronts.widgets.kit.stored import table_in
from threefronts.widgets.rulebook import page_href

_ = Catalog(__name__)

_BACKED_UP = "backed-up"
"""Holds the fingerprint of each entry that is known to be in a backup."""
_NOT_BACKED_UP = "not-backed-up"
"""The kit's script sets it whenever work is stored."""


class Backup(Panel):
    def __init__(self) -> None:
        self.restored: tuple[str, Merger] | None = None
        super().__init__(remembers=["*"])

    @property
    def work(self) -> Entries:
        return work_in(self.stored)

    @property
    def unsaved(self) -> Entries:
        saved = self._saved()
        return {key: text for key, text in self.work.items() if fingerprint(key, text) not in saved}

    def _saved(self) -> list[int]:
        return list(table_in(self.stored.get(_BACKED_UP, "")).get("fingerprints", ()))

    def storage_changed(self) -> None:
        """The mark that other pages show errs on the side of caution, and here it is put right."""
        if bool(self.unsaved) != (_NOT_BACKED_UP in self.stored):
            self.store(_NOT_BACKED_UP, "yes" if self.unsaved else None, is_work=False)

    @action
    def back_up(self) -> None:
        self.restored = None
        self.download(f"threefronts-backup-{date.today()}.json", archive.write_backup(self.work))
        self._note_saved(self.work)

    @action
    def restore(self, name: str, content: str | None) -> None:
        self.restored = None
        backup = archive.read_backup(uploaded(name, content, MAX_BYTES))
        self.restored = name, (merger := archive.merge(backup, self.stored))
        for key, text in merger.writes.items():
            self.store(key, text)
        self._note_saved(backup)
        self.send({"do": "reread"})

    @action
    def storage_failed(self) -> None:
        raise InputError(
            _(
                "This browser has no room for more, or keeps nothing. Delete fights that you no longer need, "
                "and restore again. The file is unchanged."
            )
        )

    def _note_saved(self, backup: Entries) -> None:
        saved = {*self._saved(), *(fingerprint(*entry) for entry in backup.items())}
        current = saved.intersection(fingerprint(*entry) for entry in self.work.items())
        self.store(_BACKED_UP, json.dumps({"fingerprints": sorted(current)}), is_work=False)
        self.storage_changed()

    def render(self) -> Child:
        work, unsaved = self.work, self.unsaved
        if not work:
            standing = verdict(_("This browser holds no work of yours yet."))
        elif unsaved:
            standing = verdict(_("Only in this browser: {things}", things=_listed(unsaved)), tone="warn")
        else:
            standing = verdict(_("Everything here is in a backup."), tone="good")
        return [
            standing,
            controls(
                button(_("Save a backup"), act("back_up"), primary=True, disabled=not work),
                file_button(_("Restore a backup"), act("restore"), accept=".json", limit=MAX_BYTES),
            ),
            self.restored and self._report(*self.restored),
            bool(work) and _overview(work),
        ]

    def _report(self, file: str, merger: Merger) -> Child:
        added = {key: new for key, new in merger.added.items() if self.stored.get(key) == merger.writes[key]}
        told = [
            _("Added: {things}", things=_listed(added)) if added else _("Nothing was added."),
            bool(merger.already_here) and _("Already here: {count}", count=merger.already_here),
            *(_kept(key, name) for key, name in merger.differing),
        ]
        items = (tag("li", line) for line in told if line)
        return tag(".tf-verdict.tf-plain", tag("b", file), tag("ul", items), role="status", data_key="report")


def _listed(entries: Entries) -> str:
    counts = Counter(kind_of(key)[0].removeprefix("first-") for key in entries)
    rulings = sum(len(table_in(text)) for key, text in entries.items() if kind_of(key)[0] == "rulings")
    told = {
        "encounter": _.plural("{count} encounter", "{count} encounters", counts["encounter"]),
        "fight": _.plural("{count} saved fight", "{count} saved fights", counts["fight"]),
        "rulings": _.plural("{count} ruling", "{count} rulings", rulings),
        "progress": _.plural("{count} lesson done", "{count} lessons done", counts["progress"]),
        "review": _.plural(
            "{count} exercise to try again", "{count} exercises to try again", counts["review"]
        ),
    }
    others = sum(count for kind, count in counts.items() if kind not in told)
    rest = [_.plural("{count} other record", "{count} other records", others)] if others else []
    return comma().join([*(words for kind, words in told.items() if counts[kind]), *rest])


def _game_name(game_id: str) -> str:
    """A backup may come from a site with other games."""
    return str(game_by_id(game_id).name) if game_id in game_ids() else game_id


def _kept(key: str, name: str) -> Child:
    kind, game_id = kind_of(key)
    if kind != "rulings" or game_id not in game_ids():
        return _("“{name}” differs in the backup, and stays as it is here.", name=name)
    ruling = keys_of(game_by_id(game_id).rulings_type).get(name)
    told = _(
        "“{name}” differs in the backup, and stays as it is here.", name=ruling.label if ruling else name
    )
    return [tag("a", _game_name(game_id), href=page_href(game_id, "rulings")), ": ", told]


def _overview(work: Entries) -> Child:
    by_game: dict[str, dict[str, str]] = {game_id: {} for game_id in game_ids()}
    for key, text in work.items():
        by_game.setdefault(kind_of(key)[1], {})[key] = text
    rows = (tag("li", tag("b", _game_name(id)), " ", _listed(kept)) for id, kept in by_game.items() if kept)
    return [heading(_("Kept in this browser")), tag("ul.tf-backup-games", rows)]
