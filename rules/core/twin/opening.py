"""A new state for each fight, sooner than by working it out from the encounter again."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import fields

from threefronts.rules.core.state import State
from threefronts.rules.core.twin.names import Names


def copier(opening: State) -> Callable[[], State]:
    """It spells out the lists, sets and dicts, and shares what is derived or cannot change."""
    names = Names()

    def spelled(value: object, is_derived: bool) -> str:
        if type(value) is list:
            return f"[{', '.join(spelled(item, is_derived) for item in value)}]"
        named = names.constant(value).text
        if type(value) in (dict, set) and not value:
            return repr(value)
        is_shared = is_derived or deepcopy(value) is value
        return named if is_shared else f"{names.constant(deepcopy).text}({named})"

    lines = [f"state = object.__new__({names.constant(type(opening)).text})"]
    derived = {field.name for field in fields(opening) if not field.init}
    for name in dict.fromkeys([*(field.name for field in fields(opening)), *vars(opening)]):
        lines.append(f"state.{name} = {spelled(getattr(opening, name), name in derived)}")
    exec(f"def copy(): {'; '.join(lines)}; return state", names.globals)
    copy: Callable[[], State] = names.globals["copy"]
    return copy
