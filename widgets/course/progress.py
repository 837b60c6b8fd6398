"""How far the reader has come through a game's course."""

from __future__ import annotations

from threefronts.rules.core.registry import game_by_id
from threefronts.rules.language import Catalog
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.controls import button, controls, heading
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import Panel, act, action
from threefronts.widgets.rulebook import FIRST_FIGHT, page_href, rulebook_for

_ = Catalog(__name__)

REVIEW = "review"
"""Its anchor, on the page of the first fight."""


def progress_key(game_id: str, part: str) -> str:
    """Stored once a part is done. Each has its own key, so that two tabs cannot undo each other's work."""
    return f"progress.{game_id}.{part}"


def review_key(game_id: str, key: str) -> str:
    """Stored while an exercise that was missed has yet to be got right in the review."""
    return f"review.{game_id}.{key}"


def quiz_anchor(key: str) -> str:
    return f"exercise-{key}"


class CourseProgress(Panel):
    """The first fight and every exercise, each ticked once done, with a link to the first that is not."""

    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        first = {FIRST_FIGHT: (_("Your first fight"), page_href(game_id, FIRST_FIGHT))}
        self.parts = (first if FIRST_FIGHT in rulebook_for(game_id).tools else {}) | {
            key: (str(kind.title), f"{page_href(game_id, kind.chapter)}#{quiz_anchor(key)}")
            for key, kind in guide_for(game_id).exercises().items()
        }
        self.forgotten: list[str] = []
        super().__init__(remembers=[progress_key(game_id, "*")])

    @property
    def done(self) -> list[str]:
        return [part for part in self.parts if progress_key(self.game_id, part) in self.stored]

    @action
    def forget(self) -> None:
        for part in self.done:
            self.forgotten.append(part)
            self.store(progress_key(self.game_id, part), None)

    @action
    def undo(self) -> None:
        while self.forgotten:
            self.store(progress_key(self.game_id, self.forgotten.pop()), "done")

    def render(self) -> Child:
        done = self.done
        count = _("{done} of {total} done", done=len(done), total=len(self.parts))
        meter = (tag("i", class_=part in done and "tf-course-done") for part in self.parts)
        return [
            heading(_("Your course: {game}", game=game_by_id(self.game_id).name), count),
            tag(".tf-course-meter", meter, aria_hidden=True),
            tag("ol.tf-course-parts", (self._part(part, part in done) for part in self.parts)),
            self._footer(done),
        ]

    def _part(self, part: str, done: bool) -> Child:
        title, href = self.parts[part]
        mark = tag(
            "span.tf-course-mark", done and "✓", role="img", aria_label=_("Done") if done else _("To do")
        )
        return tag("li", mark, tag("a", title, href=href), class_=done and "tf-course-done")

    def _footer(self, done: list[str]) -> Child:
        if left := [self.parts[part] for part in self.parts if part not in done]:
            label, href = _("Go on to: {title}", title=left[0][0]), left[0][1]
        else:
            label, href = _("All done. Play a whole fight"), page_href(self.game_id, "fight")
        return controls(
            tag("a.tf-button.tf-course-onward", label, href=href),
            bool(done) and button(_("Forget my progress"), act("forget")),
            bool(self.forgotten) and button(_("Bring my progress back"), act("undo"), data_focus=True),
        )
