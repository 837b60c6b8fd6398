"""Where an encounter comes from: a file, the samples, the GM's edition or the shelf."""

from __future__ import annotations

from functools import cached_property

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.files.document import read_document
from threefronts.rules.files.export import template
from threefronts.rules.files.load import MAX_FILE_BYTES, SUFFIXES, read_encounter
from threefronts.rules.language import Catalog, comma
from threefronts.rules.prep.tally import groups_of
from threefronts.rules.samples import DIFFICULTIES, library_combatants, library_encounters, sample
from threefronts.widgets.fight.shelf import Copy
from threefronts.widgets.kit.controls import button, chip, file_button, uploaded
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.prep import draft
from threefronts.widgets.prep.bench import Bench, index_in
from threefronts.widgets.prep.pieces import DIFFICULTY_TONES, section

_ = Catalog(__name__)


class Sources(Bench):
    browsing = False
    _sheet: AnyEncounter | None = None
    """The party that was last loaded into an encounter."""
    _faced: AnyEncounter | None = None

    @cached_property
    def _ready_made(self) -> list[tuple[AnyEncounter, str]]:
        """Each with its difficulty, if that is known."""
        samples = library_encounters(self.game_id).items()
        return [(one, "") for one in self.offered] + [
            (sample(self.game_id, n), level) for n, level in samples
        ]

    def encounter_opened(self) -> None:
        super().encounter_opened()
        self.browsing = False

    @action
    def browse(self) -> None:
        self.browsing = not self.browsing

    @action
    def load(self, name: str, content: str | None) -> None:
        loaded = read_encounter(name, uploaded(name, content, MAX_FILE_BYTES), draft=True)
        self.check_game(loaded)
        if len(groups_of(loaded)) == 1 and ".toml" not in name.lower() and self.encounter.combatants:
            self._bring_in(loaded)
        else:
            self.begin(loaded)
            self.notice = _("Loaded {file}.", file=name)

    def _bring_in(self, sheet: AnyEncounter) -> None:
        """One group's sheet takes the place of that group, or else of the players."""
        (group,), here = groups_of(sheet), groups_of(self.encounter)
        replaced = self.players if group not in here and len(here) > 1 and self.party else group
        if not self.game.players_group and (replaced == self.players or not self.party):
            self.picked_players = group
        kept = [one for one in self.encounter.combatants if draft.group_of(self.encounter, one) != replaced]
        merged = draft.joined(self.encounter, sheet.combatants, kept)
        self.set_aside()
        self.edit(merged)
        self._sheet = sheet
        self.notice = [
            tag(
                "p",
                _(
                    "Loaded {names}. Everyone else stays.",
                    names=comma().join(one.name for one in sheet.combatants),
                ),
            ),
            button(_("Choose other opponents"), act("browse")),
            button(_("Open the sheet alone"), act("open_sheet_alone")),
        ]

    @action
    def open_sheet_alone(self) -> None:
        if self._sheet:
            self.holds_work = False
            self.begin(self._sheet)

    @action
    def open_ready_made(self, index: int) -> None:
        self.begin(self._ready_made[index_in(self._ready_made, index)][0], is_sample=True)

    @action
    def face(self, index: int) -> None:
        """Keep the players, and set them against another encounter's opponents."""
        other = self._ready_made[index_in(self._ready_made, index)][0]
        players, party = self.players, draft.members(self.encounter, self.players)
        faced = draft.against(self.encounter, party, other)
        # Trying one set of opponents after another leaves only the last on the shelf.
        self.holds_work = self.holds_work and self.encounter != self._faced
        self.begin(faced, players=players)
        self._faced = self.encounter

    @action
    def start_afresh(self) -> None:
        nobody = read_document({"game": self.game_id}, draft=True).under(self.rulings)
        characters = library_combatants(self.game_id, "character")
        players = draft.group_of(nobody, characters[0]) if characters else ""
        self.begin(nobody, is_sample=True, players=players)

    @action
    def open_earlier(self, key: str) -> None:
        self.resume(self.shelf.find(key))

    @action
    def discard_earlier(self, key: str) -> None:
        self.shelf.discard(key)

    @action
    def download_template(self) -> None:
        sheet = template(self.game_id)
        self.download(sheet.filename, sheet.content)

    def source_buttons(self) -> Child:
        return [
            button(_("Encounters"), act("browse"), aria_expanded=self.browsing, class_="tf-prep-opener"),
            file_button(_("Load a file"), act("load"), accept=",".join(SUFFIXES), limit=MAX_FILE_BYTES),
        ]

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
        opponents = draft.opponents_of(encounter, draft.players_of(encounter, ""))
        title = draft.title_of(encounter)
        level = difficulty and chip(DIFFICULTIES[difficulty], DIFFICULTY_TONES[difficulty])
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
                    disabled=not draft.members(self.encounter, self.players),
                ),
                role="group",
                aria_label=title,
            ),
        )


def _size(copy: Copy) -> Child:
    size = copy.facts.get("size")
    return isinstance(size, int) and _.plural("{count} combatant", "{count} combatants", size)
