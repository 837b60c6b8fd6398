"""The controls of a form, each with whatever is wrong with it beside it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from threefronts.rules.core.keys import Key
from threefronts.rules.language import Catalog
from threefronts.widgets.kit.controls import select, text_box
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act
from threefronts.widgets.prep.effect_forms import Form
from threefronts.widgets.prep.records import value_box

_ = Catalog(__name__)


def complaint(problem: Child) -> Child:
    return problem and tag(".tf-skill-problem", problem, role="alert")


@dataclass
class Fields:
    form: Form
    keys: Mapping[str, Key]
    problems: dict[str, Child]
    """By key. Each is taken out once it has been shown."""
    does: Callable[[str], str]
    """A key's action."""
    spelling: str = ""
    """The key for which a new word has been asked."""
    focus: str = ""
    """The key whose control takes a focus that was lost."""
    notes: dict[str, Child] = field(default_factory=dict)

    def box(self, name: str, label: Child = None, *, narrow: bool = False) -> Child:
        key = self.keys[name]
        value = self.form.get(name, "" if key.required else key.default)
        value = tuple(value) if isinstance(value, list) else value
        control = value_box(key, value, self.does(name), label, **self._marks(name))
        return self.cell(name, control, narrow=narrow)

    def choice(
        self, name: str, options: Mapping[Any, Child], label: Child = None, value: str | None = None
    ) -> Child:
        """Nothing, where there is nothing to choose."""
        value = self.form.get(name, "") if value is None else value
        if value not in options:
            options = {value: value or "—", **options}
        if len(options) < 2 and name not in self.problems and name not in self.notes:
            return None
        label = label or self.keys[name].label
        return self.cell(name, select(label, value, options, self.does(name), **self._marks(name)))

    def word(self, name: str, options: Mapping[Any, Child], label: Child, value: str) -> Child:
        """One of the known words, or a new one. Asking for a new one sends None."""
        if name == self.spelling:
            box = text_box(label or self.keys[name].label, "", self.does(name), data_focus=True)
            cancel = tag("button.tf-prep-link", _("Cancel"), type="button", data_act=act("stop_spelling"))
            return self.cell(name, [box, cancel])
        return self.choice(name, {**options, None: _("A new one…")}, label, value)

    def cell(self, name: str, control: Child, *, narrow: bool = False) -> Child:
        problem = self.problems.pop(name, None)
        size = "tf-skill-wide" if problem else narrow and "tf-skill-narrow"
        return tag("div", control, complaint(problem), self.notes.get(name), class_=size, data_key=name)

    def rest(self) -> Child:
        """What is wrong with no field that has been shown."""
        return [complaint(problem) for problem in self.problems.values()]

    def _marks(self, name: str) -> dict[str, Any]:
        return {"aria_invalid": name in self.problems or None, "data_focus": name == self.focus}


def row(*cells: Child) -> Child:
    """Side by side where there is room."""
    return any(cells) and tag(".tf-skill-row", cells)
