"""The first fight: a small one, which brings in each rule when it is first needed."""

from __future__ import annotations

from threefronts.rules.core.fight import Fight
from threefronts.rules.language import Catalog
from threefronts.rules.samples import sample
from threefronts.widgets.course.progress import FIRST_FIGHT, progress_key
from threefronts.widgets.fight.stage import FightStage
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.controls import button, controls, fold_out
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.rulebook import page_href, rule_link

_ = Catalog(__name__)

_STEPS_PER_MOVE = 12
"""More steps than one click can finish."""


class FirstFight(FightStage):
    """`FirstFight("cards")`"""

    def __init__(self, game_id: str) -> None:
        self.script = guide_for(game_id).first_fight
        super().__init__(self._opening(game_id, self.script.seed), FIRST_FIGHT)

    def _opening(self, game_id: str, seed: int | None) -> Fight:
        fight = Fight(sample(game_id, self.script.sample), seed)
        fight.controlled = set(self.script.reader_plays)
        return fight

    def show(self, fight: Fight) -> None:
        super().show(fight)
        self.lessons: list[list[str]] = []
        """The rules that were first cited at each point of the fight, up to its cursor."""
        cursor = fight.cursor
        while fight.cursor:
            fight.undo()
        self._teach()
        while fight.cursor < cursor:
            fight.redo()
            self._teach()

    def changed(self) -> None:
        super().changed()
        self._teach()
        if self.fight.state.over:
            self.store(progress_key(self.game_id, FIRST_FIGHT), "done")

    def _teach(self) -> None:
        fight, question = self.fight, self.fight.question
        del self.lessons[fight.cursor :]
        cited = [event.rule for _step, events in fight.recent(_STEPS_PER_MOVE) for event in events]
        if question and question.decision and fight.waits_for_reader(question):
            cited.append(question.decision.rule)
            cited += [refusal.rule for _move, refusal in question.offers(fight.state) if refusal]
        met = self._met()
        self.lessons.append(
            [rule for rule in dict.fromkeys(cited) if rule in self.script.lessons and rule not in met]
        )

    def _met(self) -> list[str]:
        return [rule for rules in self.lessons for rule in rules]

    @action
    def start_over(self) -> None:
        # A reader who has seen it through gets new luck.
        self.show(self._opening(self.game_id, None if self.fight.state.over else self.script.seed))
        self.follow_rulings()
        self.save()

    def render(self) -> Child:
        met, lessons = self._met(), self.script.lessons
        unmet = [rule for rule in lessons if rule not in met]
        onward = tag(
            "a.tf-button.tf-course-onward", _("Go to the fight table"), href=page_href(self.game_id, "fight")
        )
        count = _("Rules met so far: {count} of {total}", count=len(met), total=len(lessons))
        return [
            self.stage(
                button(_("Start over"), act("start_over"), disabled=not self.fight.tape),
                above_question=self._coach(),
                ending=[
                    bool(unmet) and fold_out(_("Rules that did not come up"), map(self._lesson, unmet)),
                    controls(button(_("Fight it again"), act("start_over"), data_focus=True), onward),
                ],
            ),
            bool(met) and tag("div", fold_out(count, map(self._lesson, met)), data_key="met"),
        ]

    def _coach(self) -> Child:
        welcome = self.fight.cursor == 0 and tag(
            ".tf-fight-lesson", tag("p", self.script.welcome), data_key="welcome"
        )
        new = [self._lesson(rule, is_new=True) for rule in self.lessons[-1]]
        return tag(".tf-fight-coach", welcome, new, aria_live="polite", data_key="coach")

    def _lesson(self, rule: str, is_new: bool = False) -> Child:
        title = tag(
            "p", is_new and tag("span.tf-course-kicker", _("New rule")), " ", tag("b", rule_link(rule))
        )
        return tag(".tf-fight-lesson", title, tag("p", self.script.lessons[rule]), data_key=rule)
