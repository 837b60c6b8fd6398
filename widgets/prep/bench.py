"""What the desk's sections share: the draft, its history and its autosave."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.kinds import Text
from threefronts.rules.core.players import known_players
from threefronts.rules.core.registry import game_by_id, game_of
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.files.link import LINK_PREFIX, read_link
from threefronts.rules.language import Catalog
from threefronts.rules.retelling import retold
from threefronts.rules.samples import library_combatants, sample
from threefronts.widgets.edition import EDITION
from threefronts.widgets.fight.shelf import Copy, Shelf
from threefronts.widgets.game_panel import GamePanel, edition_rulings
from threefronts.widgets.guide import caveat_mark, guide_for
from threefronts.widgets.kit.controls import button, select
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.prep import draft
from threefronts.widgets.prep.effect_forms import Form
from threefronts.widgets.prep.history import History, read_history
from threefronts.widgets.prep.pieces import question
from threefronts.widgets.prep.skill_forms import kept_forms

_ = Catalog(__name__)


def index_in(items: Sequence[object], index: object) -> int:
    """A position that the page has sent, which may be out of date."""
    if type(index) is not int or not 0 <= index < len(items):
        raise InputError(_("That one is no longer here."))
    return index


def _read(copy: Copy) -> tuple[AnyEncounter, dict[str, Form]]:
    """With the forms of its unfinished skills."""
    with located(_("An autosaved encounter cannot be read, and has been left as it is")):
        try:
            document = json.loads(copy.text)
        except (ValueError, RecursionError):
            raise InputError(_("It is damaged.")) from None
        # Release 0.1.0 kept the players beside the encounter.
        if isinstance(document, dict) and "players" in copy.facts:
            document["players"] = copy.facts["players"]
        forms = document.pop("unfinished", None) if isinstance(document, dict) else None
        encounter = read_document(document, draft=True)
        return encounter, kept_forms(forms, encounter)


class Bench(GamePanel):
    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self.game, self.guide = game_by_id(game_id), guide_for(game_id)
        self.shelf = Shelf(self, f"encounter.{game_id}")
        documents = (document for document in EDITION.encounters if document["game"] == game_id)
        self.offered = [read_document(document) for document in documents]
        """The encounters of a GM's own edition."""
        self.notice: Child = None
        """What the last action did, where the page would not show it."""
        self.file = ""
        """The name of the file that the encounter was loaded from, until it is edited."""
        self.rulings = edition_rulings(game_id)
        self.open_skill_key = f"tab:open-skill.{game_id}"
        self._show(self.offered[0] if self.offered else sample(game_id, self.guide.default_sample), {})
        self.history = History(self._text())
        super().__init__(remembers=[*self.shelf.keys, self.open_skill_key])

    @cached_property
    def library(self) -> dict[str, list[Any]]:
        """The sample combatants, on each shelf that has any."""
        shelves = {shelf: library_combatants(self.game_id, shelf) for shelf in ("opponent", "character")}
        return {shelf: combatants for shelf, combatants in shelves.items() if combatants}

    def _show(self, encounter: AnyEncounter, unfinished: Mapping[str, Form]) -> None:
        players = known_players(encounter) or self.game.players_group or ""
        self.encounter = self.ruled(replace(encounter, players=players))
        self.unfinished = unfinished
        """By skill, what has been typed over it and cannot be read yet."""
        self.fault = draft.fault(self.encounter)
        self.faulty_skill = draft.skill_at_fault(self.encounter, self.fault)
        if name := next(iter(unfinished), None):
            self.fault = InputError(_("The skill “{name}” is unfinished.", name=name))
            self.faulty_skill = [skill.name for skill in encounter.own_skills].index(name)
        self.encounter_changed()

    def encounter_changed(self) -> None:
        """Each section drops what it had worked out, which stops any work under way."""

    def assumptions_changed(self) -> None:
        """The same encounter is to be judged for other players, or under other tactics."""
        self.encounter_changed()

    def encounter_opened(self) -> None:
        """Another encounter has taken the place of the one on the desk."""

    def rulings_changed(self) -> None:
        if self.ruled(self.encounter) != self.encounter:
            self._show(self.encounter, self.unfinished)

    def storage_changed(self) -> None:
        super().storage_changed()
        self.shelf.storage_changed()

    def perform(self, name: str, *arguments: Any) -> None:
        if name not in ("hello", "hear_storage", "tick"):
            self.notice = None
        super().perform(name, *arguments)

    def opened(self) -> None:
        try:
            if not self.shelf.held and (copy := self.shelf.last_open()):
                self.resume(copy)
        finally:
            if self.fragment.startswith(LINK_PREFIX):
                self.begin(read_link(self.fragment))
                self.forget_fragment()

    def resume(self, copy: Copy) -> None:
        encounter, unfinished = _read(copy)
        self._open(retold(encounter) if copy.is_sample else encounter, unfinished)
        self.history = read_history(copy.text, copy.facts.get("history")) or self.history
        self.file = str(copy.facts.get("file", ""))
        self.shelf.hold(copy)

    def begin(self, encounter: AnyEncounter, *, is_sample: bool = False, file: str = "") -> None:
        """Open another encounter, leaving the one on the desk on the shelf. None is shelved twice."""
        self.check_game(encounter)
        if file and file == self.file:
            if not known_players(encounter) and self.players in encounter.groups:
                encounter = encounter.with_players(self.players)
            self.edit(encounter, file)
            self.encounter_opened()
        elif not is_sample and (twin := self._twin(encounter)):
            if twin != self.shelf.held:
                self.resume(twin)
            self.edit(encounter, self.file)
            self.encounter_opened()
        else:
            self._open(encounter, {})
            self.shelf.let_go()
            self._save(self.history, file, is_sample=is_sample)

    def _twin(self, encounter: AnyEncounter) -> Copy | None:
        for copy in filter(None, [self.shelf.held, *self.shelf.others()]):
            if copy.title == encounter.title and not copy.is_sample:
                with suppress(InputError):
                    if self.ruled(_read(copy)[0]) == self.ruled(encounter):
                        return copy
        return None

    def _open(self, encounter: AnyEncounter, unfinished: Mapping[str, Form]) -> None:
        self.check_game(encounter)
        self._show(encounter, unfinished)
        self.history = History(self._text())
        self.encounter_opened()

    def check_game(self, encounter: AnyEncounter) -> None:
        if encounter.game_id != self.game_id:
            message = _.later("This is for another game: {game}. Open it on that game's prep page.")
            raise InputError(message(game=game_of(encounter).name))

    def edit(
        self, encounter: AnyEncounter, file: str = "", unfinished: Mapping[str, Form] | None = None
    ) -> None:
        """Unless `unfinished` is given, a form stays for as long as the skill that it was typed over."""
        if unfinished is None:
            same = {skill.name for skill in self.encounter.own_skills if skill in encounter.own_skills}
            unfinished = {name: form for name, form in self.unfinished.items() if name in same}
        before = self.encounter, self.encounter.fixed_rulings, self.unfinished
        if (encounter, encounter.fixed_rulings, unfinished) != before:
            self._show(encounter, unfinished)
            self._save(self.history.edited(self._text()), file)

    @action
    def undo(self) -> None:
        if self.history.earlier:
            self._return_to(self.history.back())

    @action
    def redo(self) -> None:
        if self.history.undone:
            self._return_to(self.history.forward())

    def _return_to(self, history: History) -> None:
        self._show(*_read(Copy("", history.text)))
        self._save(history)

    @action
    def retitle(self, title: str) -> None:
        self.edit(replace(self.encounter, title=Text(120).read(title)))

    def _text(self) -> str:
        # Rulings that come from the reader's sheet are not the encounter's to keep.
        document = write_document(self.encounter.under(self.game.rulings_type()))
        forms = {"unfinished": self.unfinished} if self.unfinished else {}
        return json.dumps(document | forms, ensure_ascii=False)

    def _save(self, history: History, file: str = "", *, is_sample: bool = False) -> None:
        self.history, self.file = history, file
        title, size = self.encounter.title, len(self.encounter.combatants)
        self.shelf.save(history.text, title, size=size, sample=is_sample, file=file, history=history[1:])

    @property
    def players(self) -> str:
        """The group that the players run; blank until the GM has said."""
        return self.encounter.players

    @property
    def party(self) -> list[Any]:
        return draft.members(self.encounter, self.players)

    @property
    def players_team(self) -> str | None:
        return draft.team_of(self.encounter, self.players)

    @action
    def pick_players(self, group: str) -> None:
        if group in self.encounter.groups:
            self.edit(self.encounter.with_players(group), self.file)
            self.assumptions_changed()

    def require_players(self) -> None:
        if not self.players:
            raise InputError(_("First say who the players are."))

    def players_picker(self) -> Child:
        names = {group: self.guide.name_team(group) for group in self.encounter.groups}
        can_change = self.players and self.players != self.game.players_group
        return can_change and select(self.game.players_label, self.players, names, act("pick_players"))

    def players_question(self) -> Child:
        answers = (
            button(self.guide.name_team(group), act("pick_players", group)) for group in self.encounter.groups
        )
        return question(_("Who are the players?"), _("Verdicts and the handout depend on it."), answers)

    def name_chip(self, combatant: Any) -> Child:
        """A name, marked by shape and color as a friend's or an opponent's."""
        tone = "tf-party" if combatant.team == self.players_team else "tf-enemy"
        return tag("span.tf-prep-name", combatant.name, class_=tone if self.players else "tf-plain")

    def caveat(self) -> Child:
        caveat = caveat_mark(self.game.caveat_for(self.encounter))
        return caveat and tag(".tf-prep-caveat", caveat)
