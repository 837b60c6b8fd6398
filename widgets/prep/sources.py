"""Where an encounter comes from: a file, the samples, the GM's edition or the shelf."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.players import players_group
from threefronts.rules.files.document import read_document
from threefronts.rules.files.export import template
from threefronts.rules.files.headings import group_kind
from threefronts.rules.files.load import MAX_FILE_BYTES, SUFFIXES, read_encounter
from threefronts.rules.files.report import Report
from threefronts.rules.files.spellings import group_words
from threefronts.rules.language import Catalog, comma
from threefronts.rules.samples import library_encounters, sample
from threefronts.widgets.difficulty import difficulty_chip
from threefronts.widgets.fight.shelf import Copy
from threefronts.widgets.kit.controls import button, file_button, load_report, uploaded
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.prep import draft
from threefronts.widgets.prep.bench import Bench, index_in
from threefronts.widgets.prep.pieces import question, section

_ = Catalog(__name__)


class Sources(Bench):
    browsing = False
    report: Report | None = None
    """Of the last file, if it has remarks. It stays while the GM mends what they speak of."""
    _sheet: AnyEncounter | None = None
    """The group that the last edit loaded into the encounter."""
    _before_sheet: AnyEncounter
    _unclaimed: bytes | None = None
    """The last file, while it waits for the GM to say whose its combatants are."""

    @cached_property
    def _ready_made(self) -> list[tuple[AnyEncounter, str]]:
        """Each with its difficulty, if that is known."""
        samples = library_encounters(self.game_id).items()
        return [(one, "") for one in self.offered] + [
            (sample(self.game_id, n), level) for n, level in samples
        ]

    def encounter_changed(self) -> None:
        super().encounter_changed()
        self._sheet = None

    def encounter_opened(self) -> None:
        super().encounter_opened()
        self.browsing, self.report = False, None

    @action
    def browse(self) -> None:
        self.browsing = not self.browsing

    @action
    def load(self, name: str, content: str | None) -> None:
        self._load(name, uploaded(name, content, MAX_FILE_BYTES))

    @action
    def claim_sheet(self, are_players: bool) -> None:
        if self.report and self._unclaimed:
            sides = group_words(group_kind(self.game))
            side = next(side for side in sides if (side == self.players) == are_players)
            self._load(self.report.file, self._unclaimed, side)

    def _load(self, name: str, data: bytes, side: str = "") -> None:
        reports: list[Report] = []
        loaded = read_encounter(
            name,
            data,
            prefer=self.game_id,
            side=side,
            open_encounter=self.encounter,
            draft=True,
            report=reports.append,
        )
        self.check_game(loaded)
        self._unclaimed = data if reports[0].unsided else None
        if self._unclaimed:
            self.report = reports[0]
            return
        if loaded.own_skills and not loaded.combatants and self.encounter.combatants:
            self.edit(draft.with_skills_of(self.encounter, loaded))
            self.notice = _(
                "Added to this encounter: {names}.", names=comma().join(s.name for s in loaded.own_skills)
            )
        elif len(loaded.groups) == 1 and ".toml" not in name.lower() and self.encounter.combatants:
            self._bring_in(draft.spelled_as_in(self.encounter, loaded))
        else:
            self.begin(loaded, file=name)
            self.notice = not reports[0].remarks and tag("p", tag("b", name), " ", reports[0].loaded)
        self.report = reports[0] if reports[0].remarks else None

    @action
    def dismiss_report(self) -> None:
        self.report = None

    def _bring_in(self, sheet: AnyEncounter) -> None:
        """One group's sheet takes the place of that group. A new group displaces nobody unasked."""
        before = self._before_sheet = self.encounter
        (group,) = sheet.groups
        if draft.has_named_groups(sheet) and sheet.players:
            self._seat(sheet, self.party, are_players=True)
        else:
            is_in_doubt = draft.has_named_groups(sheet) and bool(self.players)
            self._seat(
                sheet, draft.members(before, group), are_players=group == self.players, asks=is_in_doubt
            )

    def _seat(
        self, sheet: AnyEncounter, leaving: Sequence[Any], *, are_players: bool, asks: bool = False
    ) -> None:
        arriving = [one.name for one in sheet.combatants]
        gone = [one.name for one in leaving if one.name not in arriving]
        self.edit(draft.with_group(self._before_sheet, sheet, leaving, are_players=are_players))
        self._sheet = sheet
        said = (
            _.later("Loaded {names} in place of {others}.")
            if gone
            else _.later("Loaded {names}. Everyone else stays.")
        )
        if asks and (gone or not leaving):
            onward = [
                not are_players and button(_("Replace the players"), act("seat_sheet", True)),
                button(_("Replace the opponents"), act("seat_sheet", False)),
            ]
        else:
            onward = [button(_("Choose other opponents"), act("browse"))]
        self.notice = [
            tag("p", said(names=comma().join(arriving), others=comma().join(gone))),
            onward,
            button(_("Open the sheet alone"), act("open_sheet_alone")),
        ]

    @action
    def seat_sheet(self, are_players: bool) -> None:
        if sheet := self._sheet:
            self._take_sheet_back()
            leaving = self.party if are_players else draft.opponents_of(self.encounter, self.players)
            self._seat(sheet, leaving, are_players=are_players)

    def _take_sheet_back(self) -> None:
        if self.encounter != self._before_sheet:
            self.undo()

    @action
    def open_sheet_alone(self) -> None:
        if sheet := self._sheet:
            is_ours = sheet.groups == (self.players,)
            self._take_sheet_back()
            self.begin(sheet.with_players(sheet.groups[0]) if is_ours else sheet)

    @action
    def open_ready_made(self, index: int) -> None:
        self.begin(self._ready_made[index_in(self._ready_made, index)][0], is_sample=True)

    @action
    def face(self, index: int) -> None:
        """Keep the players, and set them against another encounter's opponents."""
        other = self._ready_made[index_in(self._ready_made, index)][0]
        if not (party := self._my_party):
            raise InputError(_("First say who the players are."))
        self.begin(draft.against(self.encounter, party, other))

    @property
    def _my_party(self) -> list[Any]:
        """A GM who has one unclaimed group, and asks for its opponents, has said whose it is."""
        is_alone = not self.players and len(self.encounter.groups) == 1
        return list(self.encounter.combatants) if is_alone else self.party

    @action
    def start_afresh(self) -> None:
        self.begin(read_document({"game": self.game_id}, draft=True), is_sample=True)

    @action
    def open_earlier(self, key: str) -> None:
        self.resume(self.shelf.find(key))

    @action
    def discard_earlier(self, key: str) -> None:
        self.shelf.discard(key)

    @action
    def download_template(self) -> None:
        sheet = template(self.game_id, "xlsx")
        self.download(sheet.filename, sheet.content)

    def source_buttons(self) -> Child:
        return [
            button(_("Encounters"), act("browse"), aria_expanded=self.browsing, class_="tf-prep-opener"),
            file_button(_("Load a file"), act("load"), accept=",".join(SUFFIXES), limit=MAX_FILE_BYTES),
        ]

    def last_file(self) -> Child:
        if not (self.report and self._unclaimed):
            return self.report and load_report(self.report, act("dismiss_report"))
        asked = _("The sheet does not say whose these are: {names}.", names=comma().join(self.report.unsided))
        return question(
            self.report.file,
            asked,
            button(_("They are the players"), act("claim_sheet", True)),
            button(_("They are opponents"), act("claim_sheet", False)),
            button(_("Cancel"), act("dismiss_report")),
        )

    def drawer(self) -> Child:
        cards = [self._card(index, *ready) for index, ready in enumerate(self._ready_made)]
        own, samples = cards[: len(self.offered)], cards[len(self.offered) :]
        earlier = self.shelf.listing("open_earlier", "discard_earlier", _size)
        is_rated = any(difficulty for __, difficulty in self._ready_made)
        hint = is_rated and _("Difficulty is for each sample's own party.")
        return tag(
            ".tf-prep-drawer",
            own and section(_("From this edition"), tag("ul.tf-prep-cards", own)),
            section(_("Sample encounters"), tag("ul.tf-prep-cards", samples), hint=hint),
            earlier and section(_("Your earlier encounters"), earlier, hint=_("Kept in this browser.")),
            self.library and tag("div", button(_("Start an empty encounter"), act("start_afresh"))),
            data_key="drawer",
        )

    def _card(self, index: int, encounter: AnyEncounter, difficulty: str) -> Child:
        opponents = draft.opponents_of(encounter, players_group(encounter))
        title = draft.title_of(encounter)
        level = difficulty_chip(difficulty)
        return tag(
            "li",
            tag("p.tf-prep-card-title", tag("b", title), level),
            tag("p.tf-hint", comma().join(one.name for one in opponents)),
            tag(
                ".tf-prep-buttons",
                button(_("Open"), act("open_ready_made", index)),
                button(
                    _("Use with my party"),
                    act("face", index),
                    disabled=not self._my_party,
                ),
                role="group",
                aria_label=title,
            ),
        )


def _size(copy: Copy) -> Child:
    size = copy.facts.get("size")
    return isinstance(size, int) and _.plural("{count} combatant", "{count} combatants", size)
