"""What the card is showing. None of it is part of the fight."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from threefronts.widgets.kit.controls import select
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act

Option = TypeVar("Option")

HEALTH, SKILLS, EFFECTS, SHEET, LATECOMER = "health", "skills", "effects", "sheet", "latecomer"
"""Its panes."""


@dataclass
class View:
    who: int = 0
    is_open: bool = False
    chosen: dict[str, Any] = field(default_factory=dict)
    """By menu, what the reader last picked. It may be none of today's options."""
    summons: int = 0
    """How often it has been called up. Each time, it scrolls into sight."""

    def pick(self, menu: str, options: Mapping[Option, object]) -> Option:
        return next((key for key in options if key == self.chosen.get(menu)), next(iter(options)))

    def menu(self, menu: str, label: Child, options: Mapping[Option, Child]) -> tuple[Option, Child]:
        """What is picked, and the control."""
        picked = self.pick(menu, options)
        return picked, cell(menu, select(label, picked, options, act("choose", menu)), is_wide=True)


def cell(key: str, control: Child, *, is_wide: bool = False) -> Child:
    return tag(".tf-card-cell", control, class_=is_wide and "tf-card-wide", data_key=key)


def submit(label: Child, **attributes: object) -> Child:
    return tag("button.tf-button", label, type="submit", **attributes)
