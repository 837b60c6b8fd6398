"""The first fight: a small one, which brings in each rule when it is first needed."""

from __future__ import annotations

from typing import NamedTuple

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.fight import Fight
from threefronts.rules.language import Catalog
from threefronts.rules.samples import sample
from threefronts.widgets.course.progress import progress_key
from threefronts.widgets.fight.drawers import earlier_fights
from threefronts.widgets.fight.shelf import Copy
from threefronts.widgets.fight.stage import FightStage
from threefronts.widgets.kit.controls import button, controls, fold_out
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.rulebook import FIRST_FIGHT, page_href, rule_link, rulebook_for

_ = Catalog(__name__)

_STEPS_PER_CLICK = 12
"""More steps than one click can finish."""


class _Moment(NamedTuple):
    new: list[str]
    """The rules with lessons that are first cited here."""
    asked: str | None
    """The rule under which the reader has to choose."""


class FirstFight(FightStage):
    """A game's first fight, with a lesson as each rule comes up."""

    def __init__(self, game_id: str) -> None:
        if not (script := rulebook_for(game_id).first_fight):
            raise InputError(_("This game has no first fight."))
        self.script = script
        super().__init__(self._opening(game_id, self.script.seed), FIRST_FIGHT)

    def _opening(self, game_id: str, seed: int | None) -> Fight:
        fight = Fight(sample(game_id, self.script.sample), seed)
        fight.controlled = set(self.script.reader_plays)
        return fight

    def show(self, fight: Fight) -> None:
        super().show(fight)
        self.moments: list[_Moment] = []
        """One for each of the fight's marks, up to its cursor."""
        for mark in range(fight.cursor + 1):
            fight.seek(mark)
            self._teach()

    def changed(self) -> None:
        super().changed()
        self._teach()
        if self.fight.state.over:
            self.store(progress_key(self.game_id, FIRST_FIGHT), "done")

    def _teach(self) -> None:
        fight, question = self.fight, self.fight.question
        del self.moments[fight.cursor :]
        unmet = set(self.script.lessons).difference(self._met())
        cited = [event.rule for _step, events in fight.recent(_STEPS_PER_CLICK) for event in events]
        asked = None
        if question and question.decision and fight.waits_for_reader(question):
            asked = question.decision.rule
            cited.append(asked)
            # A rule that only forbids something waits for a quiet moment.
            if unmet.isdisjoint(cited):
                refusals = (refusal for _move, refusal in question.offers(fight.state) if refusal)
                cited += [refusal.rule for refusal in refusals if refusal.rule in unmet][:1]
        self.moments.append(_Moment([rule for rule in dict.fromkeys(cited) if rule in unmet], asked))

    def _met(self) -> list[str]:
        return [rule for moment in self.moments for rule in moment.new]

    @action
    def start_over(self) -> None:
        self.shelf.let_go()
        # A reader who has seen it through gets new luck.
        self.show(self._opening(self.game_id, None if self.fight.state.over else self.script.seed))
        self.follow_rulings()
        self.save()

    @property
    def _left_behind(self) -> Copy | None:
        """The fight that starting over has just put aside."""
        return None if self.fight.has_begun else next(iter(self.shelf.others()), None)

    @property
    def can_undo(self) -> bool:
        return super().can_undo or self._left_behind is not None

    @action
    def undo(self) -> None:
        if copy := self._left_behind:
            self.reopen(copy.key)
        else:
            super().undo()

    def render(self) -> Child:
        met, lessons = self._met(), self.script.lessons
        unmet = [rule for rule in lessons if rule not in met]
        onward = tag(
            "a.tf-button.tf-course-onward", _("Go to the fight table"), href=page_href(self.game_id, "fight")
        )
        count = _("Rules met so far: {count} of {total}", count=len(met), total=len(lessons))
        earlier = earlier_fights(self.game_id, self.shelf)
        return [
            tag("p.tf-fight-lesson", self.script.welcome),
            self.stage(
                button(_("Start over"), act("start_over"), disabled=not self.fight.has_begun),
                above_question=self._coach(),
                ending=[
                    bool(unmet) and fold_out(_("Rules that did not come up"), map(self._lesson, unmet)),
                    controls(button(_("Fight it again"), act("start_over"), data_focus=True), onward),
                ],
            ),
            bool(met) and tag("div", fold_out(count, map(self._lesson, met)), data_key="met"),
            earlier and tag("div", fold_out(_("Earlier fights"), earlier), data_key="earlier"),
        ]

    def _coach(self) -> Child:
        *earlier, (new, asked) = self.moments
        lessons = [self._lesson(rule, _("New rule")) for rule in new]
        # A rule first seen on an opponent's move is told again when the reader first needs it.
        if asked and asked in self._met() and asked not in new and all(m.asked != asked for m in earlier):
            lessons.append(self._lesson(asked, _("Your move")))
        return tag(".tf-fight-coach", lessons, aria_live="polite", data_key="coach")

    def _lesson(self, rule: str, kicker: str = "") -> Child:
        title = tag("p", kicker and tag("span.tf-course-kicker", kicker), " ", tag("b", rule_link(rule)))
        return tag(".tf-fight-lesson", title, tag("p", self.script.lessons[rule]), data_key=rule)
