"""A flowchart to step through. It is made of HTML, so that its words wrap in any language."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from threefronts.rules.language import Catalog, Phrase
from threefronts.widgets.kit.controls import button, controls, heading
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import Panel, act, action
from threefronts.widgets.rulebook import rule_link

_ = Catalog(__name__)


class Box(NamedTuple):
    """It leads to the box below, unless it asks a question and the answer is `exit_on`."""

    rule: str
    title: Phrase
    detail: Phrase
    exit_on: bool | None = None
    aside: "Box | None" = None
    """Where that answer leads, drawn beside the question."""
    back_to: int | None = None
    """The row that it loops back to: on that answer, or always if it asks nothing."""
    is_final: bool = False
    """For a box beside the column: it does not lead on to the last row."""


class Place(NamedTuple):
    row: int
    is_aside: bool = False


class Flowchart(Panel):
    title: ClassVar[Phrase]
    boxes: ClassVar[Sequence[Box]]
    bands: ClassVar[Mapping[tuple[int, int], Phrase]] = {}
    """Named stretches of the chart, by first and last row."""

    def __init__(self) -> None:
        self.path = [Place(0)]
        super().__init__()

    def _box(self, place: Place) -> Box:
        box = self.boxes[place.row]
        return box.aside if place.is_aside and box.aside else box

    def ways_on(self, place: Place) -> list[tuple[str, Place]]:
        box, last = self._box(place), len(self.boxes) - 1
        if box.exit_on is not None:
            turn = Place(place.row, True) if box.back_to is None else Place(box.back_to)
            yes, no = (turn, Place(place.row + 1)) if box.exit_on else (Place(place.row + 1), turn)
            return [(_("Yes"), yes), (_("No"), no)]
        if box.back_to is not None:
            return [(_("Go on"), Place(box.back_to))]
        if box.is_final or place.row == last:
            return []
        return [(_("Go on"), Place(last if place.is_aside else place.row + 1))]

    @action
    def go(self, row: int, is_aside: bool) -> None:
        if row in range(len(self.boxes)):
            place = Place(row, bool(is_aside and self.boxes[row].aside))
            self.path += [place] * (place != self.path[-1])

    @action
    def back(self) -> None:
        self.path = self.path[:-1] or self.path

    @action
    def restart(self) -> None:
        self.path = [Place(0)]

    def render(self) -> Child:
        chart = tag(
            ".tf-occult-chart",
            (
                tag(".tf-occult-band", tag("span", name), style=f"grid-row:{first + 1}/{last + 2}")
                for (first, last), name in self.bands.items()
            ),
            self._rails(),
            map(self._row, range(len(self.boxes))),
            role="group",
            aria_label=self.title,
            data_arrows=True,
        )
        hint = _("Step through it, or pick any box.")
        return [heading(self.title, hint), tag(".tf-occult-flow", chart, self._detail())]

    def _rails(self) -> Child:
        """The lines that run up the left edge for loops, and down the right edge to the last box."""
        loops = [(box.back_to, row) for row, box in enumerate(self.boxes) if box.back_to is not None]
        return [
            tag(".tf-occult-loop", style=f"grid-row:{top + 1}/{row + 2};--depth:{depth}")
            for depth, (top, row) in enumerate(loops)
        ] + [
            tag(".tf-occult-exit", style=f"grid-row:{row + 1}/{len(self.boxes) + 1}")
            for row, box in enumerate(self.boxes)
            if box.aside and box.aside.back_to is None and not box.aside.is_final
        ]

    def _row(self, row: int) -> Child:
        box, at = self.boxes[row], f"grid-row:{row + 1}"
        answers = (_("Yes"), _("No")) if box.exit_on else (_("No"), _("Yes"))
        onward = row < len(self.boxes) - 1 and tag(
            "span.tf-occult-arrow", box.exit_on is not None and answers[1]
        )
        looping = box.exit_on is not None and not box.aside and tag("span.tf-occult-answer", answers[0])
        return [
            tag(".tf-occult-main", self._node(Place(row)), onward, looping, style=at),
            box.aside
            and [
                tag(
                    ".tf-occult-branch",
                    answers[0],
                    class_=box.aside.back_to == row and "tf-occult-both",
                    style=at,
                ),
                tag(".tf-occult-aside", self._node(Place(row, True)), style=at),
            ],
        ]

    def _node(self, place: Place) -> Child:
        box = self._box(place)
        is_terminal = box.is_final or (not place.is_aside and place.row in (0, len(self.boxes) - 1))
        shape = "tf-occult-asks" if box.exit_on is not None else "tf-occult-ends" if is_terminal else ""
        return tag(
            "button.tf-occult-node",
            box.title,
            type="button",
            class_=shape + (" tf-occult-walked" if place in self.path else ""),
            aria_current="step" if place == self.path[-1] else None,
            data_act=act("go", *place),
        )

    def _detail(self) -> Child:
        place = self.path[-1]
        box = self._box(place)
        ways = [
            button(label, act("go", *to), primary=True, data_focus=True) for label, to in self.ways_on(place)
        ]
        return tag(
            ".tf-occult-step",
            tag(
                "div",
                tag("p.tf-title", box.title),
                tag("p", box.detail, " ", rule_link(box.rule)),
                role="status",
            ),
            controls(
                button(_("Back"), act("back"), disabled=len(self.path) == 1),
                ways or button(_("Start over"), act("restart"), primary=True, data_focus=True),
            ),
        )
