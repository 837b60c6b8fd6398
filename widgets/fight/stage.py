"""What the fight table and the first fight share: board, log, question, and keeping the fight."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from time import perf_counter
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.fight import Fight
from threefronts.rules.core.players import known_players
from threefronts.rules.core.quick_table import MAX_CYCLES
from threefronts.rules.core.registry import game_of
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.language import Catalog
from threefronts.rules.retelling import retold_fight, sample_behind
from threefronts.widgets.fight.drawers import teams_of
from threefronts.widgets.fight.log import LogWindow
from threefronts.widgets.fight.question import question_card
from threefronts.widgets.fight.shelf import Copy, Shelf
from threefronts.widgets.game_panel import GamePanel, rulings_notice
from threefronts.widgets.guide import caveat_mark, guide_for
from threefronts.widgets.kit.controls import button, hp_bar, verdict
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.scenario import scenario_strip

_ = Catalog(__name__)

_SLICE_SECONDS = 0.015
_MOST_VITALS = 12
_MOST_REDOS_DROPPED = 3
"""Going another way from further back than this leaves the fight as it was on the shelf."""


class FightStage(GamePanel):
    def __init__(self, fight: Fight, shelf_name: str, remembers: Collection[str] = ()) -> None:
        self.game_id = fight.encounter.game_id
        self.guide = guide_for(self.game_id)
        self.shelf = Shelf(self, f"{shelf_name}.{self.game_id}")
        self.show(fight)
        super().__init__(remembers=[*self.shelf.keys, *remembers])

    def show(self, fight: Fight) -> None:
        self.fight = fight
        self.story = LogWindow()
        self.playing: Iterator[None] | None = None
        self.note: Child = None
        self._ahead = _redoable(fight)
        self._named_after = sample_behind(fight.opening)

    def changed(self) -> None:
        """After anything is done to the fight."""
        self.playing = self.note = None
        self.story.follow()
        ahead_before, self._ahead = self._ahead, _redoable(self.fight)
        if ahead_before > _MOST_REDOS_DROPPED and not self._ahead:
            self.shelf.let_go()
            self.note = _("The moves that you had undone are kept, under “Earlier fights”.")
        self.save()

    def save(self, **facts: object) -> None:
        """`facts` are kept beside the fight, for `resume`."""
        fight = self.fight
        self.shelf.save(
            write_fight(fight),
            fight.encounter.title,
            step=fight.step,
            over=fight.state.over,
            sample=not fight.has_begun and self.is_offered(),
            named_after=self._named_after,
            **facts,
        )

    def is_offered(self) -> bool:
        """Whether the page can set up this encounter again by itself."""
        return True

    @property
    def can_undo(self) -> bool:
        return self.fight.cursor > 0

    @property
    def sees(self) -> Collection[int]:
        """Whose secrets the reader may know. A spectator has no side to keep them from."""
        return self.fight.played_by_reader or range(len(self.fight.state.hp))

    def read(self, text: str | bytes) -> Fight:
        fight = read_fight(text)
        self.require_game(fight.encounter)
        return retold_fight(fight)

    def require_game(self, encounter: AnyEncounter) -> None:
        if encounter.game_id != self.game_id:
            game = game_of(encounter).name
            raise InputError(_("This belongs on the fight page of another game: {game}.", game=game))

    def opened(self) -> None:
        copy = self.shelf.last_open()
        if copy and copy != self.shelf.held:
            self.resume(copy)
        self.follow_rulings()

    def resume(self, copy: Copy) -> None:
        with located(_("A fight kept in this browser cannot be opened, and stays as it is")):
            self.show(self.read(copy.text))
        self.shelf.hold(copy)

    @action
    def reopen(self, key: str) -> None:
        self.resume(self.shelf.find(key))
        self.follow_rulings()

    @action
    def discard(self, key: str) -> None:
        self.shelf.discard(key)

    def storage_changed(self) -> None:
        self.shelf.storage_changed()
        super().storage_changed()

    def rulings_changed(self) -> None:
        self.follow_rulings()

    def follow_rulings(self) -> None:
        """A fight that has not begun takes the reader's rulings."""
        old = self.fight
        encounter = self.ruled(old.encounter)
        if old.has_begun or encounter.rulings == old.encounter.rulings:
            return
        try:
            with located(_("Your rulings do not suit this fight, so it keeps its own")):
                self.show(restarted(old, encounter, old.seed))
        except InputError as error:
            self.note = self.explain(error)

    @action
    def next(self) -> None:
        fight = self.fight
        if fight.question and fight.waits_for_reader(fight.question):
            fight.finish_step()
        else:
            fight.next()
        self.changed()

    @action
    def answer(self, value: Any) -> None:
        self.fight.answer(value)
        self.changed()

    @action
    def type_answer(self, form: dict[str, str]) -> None:
        self.answer(form["figure"])

    @action
    def settle(self) -> None:
        self.fight.next()
        self.changed()

    @action
    def undo(self) -> None:
        self.fight.undo()
        self.changed()

    @action
    def redo(self) -> None:
        self.fight.redo()
        self.changed()

    @action
    def play_on(self, to_reader: bool) -> None:
        self.playing = self.fight.playing_on(to_reader=bool(to_reader))
        self.tick()

    @action
    def tick(self) -> None:
        if not (playing := self.playing):
            return
        deadline = perf_counter() + _SLICE_SECONDS
        unfinished = any(perf_counter() > deadline for _slice in playing)
        self.changed()
        if unfinished:
            self.playing = playing
        elif self.fight.question and self.fight.state.cycle > MAX_CYCLES:
            self.note = _("The tactics cannot end this fight. You can play on by hand.")

    @action
    def stop(self) -> None:
        self.playing = None

    @action
    def turn_log(self, pages: int) -> None:
        self.story.turn(self.fight, int(pages))

    def stage(
        self,
        *buttons: Child,
        above_question: Child = None,
        ending: Child = None,
        card: Child = None,
        picks: str | None = None,
        below_moves: Child = None,
    ) -> Child:
        """The board beside the log and the question. `buttons` go with Next; `ending` shows at the end.

        A tap on a fighter calls the action `picks`. A `card` asks what the GM's own deeds need to know.
        """
        fight, question = self.fight, self.fight.question
        sees = self.sees
        active = question.who if question and question.who >= 0 else None
        caveat = caveat_mark(fight.game.caveat_for(fight.encounter))
        is_on_card = card and fight.is_improvising
        asked = question_card(fight, question, below_moves) if question and not is_on_card else None
        return tag(
            ".tf-fight-stage",
            tag(
                ".tf-fight-board",
                scenario_strip(fight.state, sees),
                self.guide.board(fight.state, sees, active),
                caveat and tag(".tf-hint", caveat),
                data_pick=picks,
            ),
            tag(".tf-fight-story", card, self._vitals(picks), self.story.render(fight, sees)),
            tag(
                ".tf-fight-play",
                self._transport(buttons),
                self.note and tag("div", verdict(self.note), data_key="note"),
                above_question,
                asked if question else self._outcome(ending),
                data_stay=True,
            ),
            data_key="stage",
        )

    def _vitals(self, picks: str | None) -> Child:
        """Everyone's HP again, for a phone, where the board has scrolled away by the time of the choice."""
        combatants, sees = self.fight.encounter.combatants, self.sees
        vitals = (
            tag("div", tag("span", combatant.name), hp_bar(hp, combatant.max_hp), data_who=who)
            for who, (combatant, hp) in enumerate(zip(combatants, self.fight.state.hp, strict=True))
            if self.fight.state.is_shown(who, sees)
        )
        return len(combatants) <= _MOST_VITALS and tag(
            ".tf-fight-vitals", vitals, aria_hidden=True, data_pick=picks, data_key="vitals"
        )

    def _transport(self, more: Child) -> Child:
        fight, question = self.fight, self.fight.question
        is_readers = question is not None and fight.waits_for_reader(question)
        return tag(
            ".tf-fight-transport",
            button(_("Undo"), act("undo"), disabled=not self.can_undo),
            button(_("Redo"), act("redo"), disabled=not fight.can_redo),
            button(
                _("Next"),
                act("next"),
                primary=not is_readers,
                class_="tf-fight-next",
                disabled=not question,
                data_focus=not is_readers,
                data_about=is_readers and f"question-{fight.cursor}",
            ),
            button(_("Stop"), act("stop"), data_tick=True) if self.playing else more,
            role="group",
            aria_label=_("Play"),
            data_key="transport",
        )

    def _outcome(self, ending: Child) -> Child:
        fight, winner = self.fight, self.fight.state.winner
        teams = {
            team for team, members in teams_of(fight.state).items() if fight.controlled.intersection(members)
        }
        if len(teams) != 1:
            party = fight.encounter.members.get(known_players(fight.encounter), ())
            teams = set(map(fight.state.team_of, party))
        tone = "plain" if winner is None or len(teams) != 1 else "good" if winner in teams else "bad"
        result = _("No winner") if winner is None else _("Winner: {team}", team=self.guide.name_team(winner))
        return tag(
            ".tf-fight-outcome",
            tag(
                "div",
                tag("p.tf-label", _("The fight is over")),
                tag("p.tf-fight-result", result),
                role="status",
            ),
            ending,
            class_=f"tf-{tone}",
            data_key="outcome",
        )

    def frame(self, content: Child) -> Child:
        encounter = self.fight.encounter
        keeps_own = encounter.rulings != self.rulings and tag(
            "p.tf-hint", _("This fight keeps its own rulings, which are not the ones on your sheet.")
        )
        overtaken = self.shelf.overtaken_notice("reopen")
        return [overtaken, content, rulings_notice(self.game_id, encounter.rulings), keeps_own]


def _redoable(fight: Fight) -> int:
    return len(fight.marks) - 1 - fight.cursor


def restarted(fight: Fight, encounter: AnyEncounter, seed: int | None = None) -> Fight:
    """A fight at its start, with the same seats at the table."""
    fresh = Fight(encounter, seed)
    fresh.tactics = fight.tactics
    fresh.take_seats(fight)
    return fresh
