"""A state as plain data, and back."""

from collections.abc import Mapping
from dataclasses import fields
from functools import partial
from typing import Any, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

from dacite import Config, DaciteError, from_dict

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.move import Move
from threefronts.rules.core.plain import plain
from threefronts.rules.core.state import State
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

Record = TypeVar("Record")


class Snapshot(NamedTuple):
    encounter: AnyEncounter
    values: Mapping[str, Any]

    @classmethod
    def of(cls, state: State, like: "Snapshot | None" = None) -> "Snapshot":
        """What is as in `like` is shared with it, so a long fight keeps little more than its changes."""
        values = plain({name: getattr(state, name) for name in _saved_fields(type(state))})
        old = like.values if like else {}
        return cls(
            state.encounter, {name: old[name] if old.get(name, ...) == v else v for name, v in values.items()}
        )

    def state(self, state_type: type[State]) -> State:
        return structured(state_type, {**self.values, "encounter": self.encounter})


def structured(record_type: type[Record], values: Mapping[str, Any]) -> Record:
    """A dataclass from plain data, which must have the shape that its annotations give."""
    try:
        return from_dict(record_type, values, _config(record_type))
    except (DaciteError, TypeError, ValueError) as error:
        raise unreadable(getattr(error, "field_path", None) or "record") from None


def unreadable(key: str) -> InputError:
    return InputError(_("“{key}” is missing or unreadable.", key=key), key=key)


@remembered
def _saved_fields(state_type: type[State]) -> list[str]:
    return [each.name for each in fields(state_type) if each.init and each.name != "encounter"]


@remembered
def _config(record_type: type) -> Config:
    hooks: dict[Any, Any] = {move: partial(_move, move) for move in Move.__subclasses__()}
    for hint in get_type_hints(record_type).values():
        if get_origin(hint) is dict and get_args(hint)[0] is int:
            # JSON has made text of the keys.
            hooks[hint] = lambda table: {int(key): value for key, value in dict(table).items()}
    return Config(hooks, cast=[tuple, set, frozenset])


def _move(move_type: type[Move], words: list[Any]) -> Move:
    verb, *values = words
    if verb != move_type.verb:
        raise ValueError(verb)
    return move_type(*values)
