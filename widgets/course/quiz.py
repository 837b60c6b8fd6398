"""An exercise: the reader predicts, then sees the working."""

from __future__ import annotations

import json
import secrets
from random import Random
from typing import Any

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.kinds import Whole
from threefronts.rules.language import Catalog
from threefronts.widgets.course.progress import REVIEW, progress_key, quiz_anchor, review_key
from threefronts.widgets.game_panel import GamePanel, edition_rulings
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.controls import button, chip, controls, text_box, verdict
from threefronts.widgets.kit.markup import Child, join, rich, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.kit.stored import table_in
from threefronts.widgets.rulebook import FIRST_FIGHT, page_href, rule_by_id, rule_link, rulebook_for

_ = Catalog(__name__)

_TYPED_NUMBER = Whole(-9999, 9999)
_TRIES_FOR_NEW_NUMBERS = 10


class Quiz(GamePanel):
    """One of a game's exercises, by its key."""

    def __init__(self, game_id: str, key: str) -> None:
        self.game_id, self.key = game_id, key
        self.kinds = guide_for(game_id).exercises()
        self.in_hand_key = f"tab:exercise.{self.place}"
        self._pose(key, edition_rulings(game_id))
        super().__init__(remembers=[self.in_hand_key, *self.remembered])

    @property
    def place(self) -> str:
        return f"{self.game_id}.{self.key}"

    @property
    def remembered(self) -> list[str]:
        return [progress_key(self.game_id, self.key), self._seen_key]

    @property
    def _seen_key(self) -> str:
        """Stored once the answer to the page's opening problem may have been shown."""
        return f"open.exercise.{self.game_id}.{self.key}"

    def _pose(self, seed: str, rulings: Any) -> None:
        self.seed = seed
        self.exercise = self.kinds[self.key].make(Random(seed), rulings)
        self.has_caveat = self.exercise.has_caveat
        self.given: int | str | None = None
        self.revealed = False

    def opened(self) -> None:
        """A first visit keeps the opening problem, which the reader may already be working on."""
        if not self._resume() and self.stored.keys() & self.remembered:
            self.again()

    def _resume(self) -> bool:
        match table_in(self.stored.get(self.in_hand_key, "")):
            case {"key": str(key), "seed": str(seed), "given": int() | str() | None as given, "shown": shown}:
                if key in self.kinds:
                    self.key = key
                    self._pose(seed, self.rulings)
                    self.given, self.revealed = given, shown is not None
                    # The rulings may have changed the answer since it was shown.
                    return shown in (None, self.exercise.answer)
        return False

    def _keep_in_hand(self) -> None:
        shown = self.exercise.answer if self.revealed else None
        in_hand = {"key": self.key, "seed": self.seed, "given": self.given, "shown": shown}
        self.store(self.in_hand_key, json.dumps(in_hand))

    def rulings_changed(self) -> None:
        if self.revealed:
            self.again()
        else:
            self._pose(self.seed, self.rulings)

    @action
    def pick(self, option: str) -> None:
        if option in self.exercise.options:
            self._mark(option)

    @action
    def submit(self, form: dict[str, str]) -> None:
        if not form["answer"].strip():
            raise InputError(_("Type your answer first."))
        self._mark(_TYPED_NUMBER.read(form["answer"]))

    def _mark(self, given: int | str | None) -> None:
        if not self.revealed:
            self.given, self.revealed = given, True
            self._keep_in_hand()
            self.store(self._seen_key, "seen", is_work=False)
            self._record(given == self.exercise.answer)

    def _record(self, is_right: bool) -> None:
        if is_right:
            self.store(progress_key(self.game_id, self.key), "done")
        else:
            self.store(review_key(self.game_id, self.key), "due")

    @action
    def reveal(self) -> None:
        self._mark(None)

    @action
    def again(self) -> None:
        before = self._as_posed()
        for _attempt in range(_TRIES_FOR_NEW_NUMBERS):
            self._pose(secrets.token_hex(8), self.rulings)
            if self._as_posed() != before:
                break
        self._keep_in_hand()

    def _as_posed(self) -> str:
        return join(self.exercise.question, list(self.exercise.options.values()))

    def _title(self) -> Child:
        solved = progress_key(self.game_id, self.key) in self.stored and chip(["✓ ", _("Solved")], "good")
        return self._titled(_("Predict"), solved, quiz_anchor(self.key))

    def _titled(self, kicker: str, mark: Child, anchor: str) -> Child:
        words = tag("div", tag("p.tf-course-kicker", kicker), tag("p.tf-title", self.kinds[self.key].title))
        return tag(".tf-course-quiz-title", words, mark, id=anchor)

    def render(self) -> Child:
        return [
            self._title(),
            tag(".tf-course-question", self.exercise.question),
            bool(self.exercise.options) and self._options(),
            # The region is there from the start, so that a screen reader says what appears in it.
            tag(
                ".tf-course-outcome",
                self.revealed and self._outcome(),
                aria_live="polite",
                data_key="outcome",
            ),
            tag("div", self._onward() if self.revealed else self._entry(), data_key=f"do-{self.revealed}"),
        ]

    def _options(self) -> Child:
        options = (self._option(option, text) for option, text in self.exercise.options.items())
        return tag(
            ".tf-course-options",
            options,
            role="group",
            aria_label=_("Your answer"),
            data_arrows=True,
            data_about=self.seed,
        )

    def _option(self, option: str, text: Child) -> Child:
        if not self.revealed:
            return tag(
                "button.tf-course-option", tag("span", text), type="button", data_act=act("pick", option)
            )
        if option == self.exercise.answer:
            return tag(".tf-course-option.tf-good", tag("b", "✓"), tag("span", text))
        if option == self.given:
            return tag(".tf-course-option.tf-bad", tag("b", "✗"), tag("span", text))
        return tag(".tf-course-option.tf-quiet", tag("span", text))

    def _entry(self) -> Child:
        if self.exercise.options:
            return button(_("Show me"), act("reveal"), data_focus=True)
        # Phones' number pads have no minus sign.
        mode = None if int(self.exercise.answer) < 0 else "numeric"
        return tag(
            "form.tf-controls.tf-course-entry",
            text_box(_("Your answer"), "", None, name="answer", inputmode=mode, data_focus=True),
            tag("button.tf-button.tf-primary", _("Check my answer"), type="submit"),
            button(_("Show me"), act("reveal")),
            data_act=act("submit"),
            data_about=self.seed,
        )

    def _onward(self) -> Child:
        is_missed = self.given != self.exercise.answer and FIRST_FIGHT in rulebook_for(self.game_id).tools
        review = f"{page_href(self.game_id, FIRST_FIGHT)}#{REVIEW}"
        return controls(
            button(_("Try again with new numbers"), act("again"), primary=True, data_focus=True),
            is_missed and tag("a.tf-course-later", _("Added to your review"), href=review),
        )

    def _outcome(self) -> Child:
        exercise = self.exercise
        answer = tag("b", exercise.options.get(str(exercise.answer), exercise.answer))
        if self.given is None:
            said = verdict(rich(_("The answer: {answer}"), answer=answer))
        elif self.given == exercise.answer:
            said = verdict(rich(_("Right: {answer}"), answer=answer), tone="good")
        else:
            given = exercise.options.get(str(self.given), self.given)
            wrong = rich(_("Not quite. The answer: {answer} (yours: {given})"), answer=answer, given=given)
            said = verdict(tag("p", wrong), tag("div", exercise.mistakes.get(self.given)), tone="bad")
        rule = tag("p.tf-course-rule", rule_link(exercise.rule), " ", rule_by_id(exercise.rule).line)
        return [said, tag(".tf-course-working", exercise.working), rule]
