"""A short review: each exercise that the reader has missed, again with new numbers."""

from __future__ import annotations

import secrets

from threefronts.rules.language import Catalog
from threefronts.widgets.course.progress import REVIEW, review_key
from threefronts.widgets.course.quiz import Quiz
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.controls import button, chip, controls, heading
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act, action

_ = Catalog(__name__)


class Review(Quiz):
    """An exercise leaves the review only by being answered rightly here."""

    def __init__(self, game_id: str) -> None:
        self.is_under_way = False
        super().__init__(game_id, next(iter(guide_for(game_id).exercises())))

    @property
    def place(self) -> str:
        return f"{self.game_id}.{REVIEW}"

    @property
    def remembered(self) -> list[str]:
        return [review_key(self.game_id, "*")]

    @property
    def due(self) -> list[str]:
        return [key for key in self.kinds if review_key(self.game_id, key) in self.stored]

    def opened(self) -> None:
        self.is_under_way = self._resume()

    def rulings_changed(self) -> None:
        if self.is_under_way:
            super().rulings_changed()

    @action
    def again(self) -> None:
        """The next that is due, going round; with none due, any."""
        keys = list(self.kinds)
        start = keys.index(self.key) + 1 if self.is_under_way else 0
        due = [key for key in (*keys[start:], *keys[:start]) if key in self.due]
        self.key, self.is_under_way = due[0] if due else secrets.choice(keys), True
        super().again()

    @action
    def finish(self) -> None:
        self.is_under_way = False
        self.store(self.in_hand_key, None)

    def _record(self, is_right: bool) -> None:
        super()._record(is_right)
        if is_right:
            self.store(review_key(self.game_id, self.key), None)

    def frame(self, content: Child) -> Child:
        return super().frame(content) if self.is_under_way else content

    def render(self) -> Child:
        if self.is_under_way:
            return super().render()
        if due := self.due:
            hint = _.plural("{count} exercise to try again", "{count} exercises to try again", len(due))
            start = button(_("Start the review"), act("again"), primary=True, data_focus=True)
        else:
            hint = _("Exercises that you miss come back here, with new numbers.")
            start = button(_("Try one at random"), act("again"), data_focus=True)
        return tag(".tf-course-sheet-title", heading(_("Review"), hint), start, id=REVIEW)

    def _title(self) -> Child:
        left = bool(self.due) and chip(_("Left: {count}", count=len(self.due)))
        return self._titled(_("Review"), left, REVIEW)

    def _onward(self) -> Child:
        is_done = not self.due
        return controls(
            button(_("Finish"), act("finish"), primary=is_done, data_focus=is_done),
            button(
                _("Try one at random") if is_done else _("Next exercise"),
                act("again"),
                primary=not is_done,
                data_focus=not is_done,
            ),
        )
