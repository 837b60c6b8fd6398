"""What Python does slowly, spelled another way: searches, memory, making records, and testing for moves."""

import ast
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cache
from inspect import Signature, get_annotations, signature
from typing import Any

from threefronts.rules.core.formula import Formula
from threefronts.rules.core.memory import DEEPEST_INDEX, is_remembered
from threefronts.rules.core.move import Move
from threefronts.rules.core.twin.lines import acts
from threefronts.rules.core.twin.statements import Statements
from threefronts.rules.core.twin.values import UNKNOWN, Value, as_leaf, is_starred, joined

_TAKE_ALL = (sum, tuple, list, set, frozenset, sorted, min, max)
_signature: Callable[[Any], Signature] = cache(signature)


class Shortcuts(Statements):
    def as_loop(self, callee: Value, call: ast.Call) -> Value | None:
        """A built-in over a generator, or with a lambda for its key."""
        function, keys = callee.known, [keyword.arg for keyword in call.keywords]
        match call.args:
            case [ast.GeneratorExp(generators=[_]) as found, ast.Constant() as otherwise] if function is next:
                return None if self.is_deferred or keys else self._first(found, self.value(otherwise))
        if self.is_deferred or len(call.args) != 1 or isinstance(items := call.args[0], ast.Starred):
            return None
        if isinstance(items, ast.GeneratorExp) and not keys:
            if function in (any, all) and len(items.generators) == 1:
                return self._search(items, function is any)
            if function in _TAKE_ALL:
                return Value(f"{callee.text}({self.value(ast.ListComp(items.elt, items.generators)).text})")
        if function in (min, max) and keys in (["key"], ["key", "default"]):
            key, *default = (keyword.value for keyword in call.keywords)
            if isinstance(key, ast.Lambda) and (item := ast.unparse(key.args)).isidentifier():
                return self._best(callee, self.values([items, *default]), item, key.body)
        return None

    def _search(self, items: ast.GeneratorExp, wanted: bool) -> Value:
        found = self.stored(self.names.constant(not wanted))
        test = items.elt if wanted else ast.UnaryOp(ast.Not(), items.elt)
        self.loop_over(items, lambda: self.provided([test], lambda: self._stop_with(found, str(wanted))))
        return found

    def _first(self, items: ast.GeneratorExp, otherwise: Value) -> Value:
        found = self.stored(Value(otherwise.text))
        self.loop_over(items, lambda: self._stop_with(found, self.value(items.elt).text))
        return found

    def _stop_with(self, found: Value, text: str) -> None:
        self.block += [f"{found.text} = {text}", "break"]

    def _best(self, extreme: Value, values: list[Value], name: str, worth: ast.expr) -> Value:
        items, *default = map(self.kept, values)
        nothing, scope = self.names.constant(UNKNOWN).text, self.with_own([name])
        item, best, most = scope.names[name].text, self.stored(Value(nothing)).text, self.variable().text
        with self.setting(scope=scope), self.under(f"for {item} in {items.text}"):
            its = self.kept(self.value(worth)).text
            with self.under(f"if {best} is {nothing} or {its} {_beats(extreme.known)} {most}"):
                self.block += [f"{best} = {item}", f"{most} = {its}"]
        otherwise = default[0].text if default else f"{extreme.text}(())"
        return Value(f"({otherwise} if {best} is {nothing} else {best})")

    def bound(self, function: Any, values: list[Value], keys: Sequence[Any]) -> list[Value] | None:
        """A value for each parameter; None if they do not fit, or would be worked out in another order."""
        count = len(values) - len(keys)
        try:
            bound = _signature(function).bind(*values[:count], **dict(zip(keys, values[count:], strict=True)))
        except TypeError:
            return None
        if any(isinstance(value, Value) and is_starred(value) for value in bound.arguments.values()):
            return None
        parts = [p for v in bound.arguments.values() for p in (v if isinstance(v, tuple) else [v])]
        if [v for v in parts if not v.is_stable] != [v for v in values if not v.is_stable]:
            return None
        found = {
            name: Value(f"({joined(v)},)") if isinstance(v, tuple) else v
            for name, v in bound.arguments.items()
        }
        bound.apply_defaults()
        return [found.get(name) or self.names.constant(default) for name, default in bound.arguments.items()]

    def shortcut(self, callee: Value, values: list[Value], keys: Sequence[Any]) -> Value | None:
        known = callee.known
        if isinstance(known, type) and (record := self._record(known, values, keys)):
            return record
        if keys:
            return None
        if callee.kind is Formula:
            return Value(f"{callee.text}.compute({joined(values)})")
        if is_remembered(known):
            made = known.__wrapped__
            return self._looked_up(
                known, values, made if isinstance(made, type) else get_annotations(made).get("return")
            )
        if isinstance(known, type) and issubclass(known, Move):
            if all(isinstance(value.known, int | str | None) for value in values):
                with suppress(TypeError):
                    return self.names.constant(known(*[value.known for value in values]))
            return self._looked_up(known, values, known)
        if known in (min, max) and len(values) == 2 and not self.is_deferred:
            first, second = (self.kept(value).text for value in values)
            return Value(f"({second} if {second} {_beats(known)} {first} else {first})")
        classes = self.names.classes(values[1]) if known is isinstance and len(values) == 2 else ()
        if classes and all(issubclass(kind, Move) and as_leaf(kind) for kind in classes):
            test = f"in {self.names.constant(set(classes)).text}" if classes[1:] else f"is {values[1].text}"
            return Value(f"({values[0].text}.__class__ {test})")
        return None

    def _looked_up(self, function: Callable[..., Any], values: list[Value], returns: object) -> Value:
        if self.is_deferred or all(value.known is not UNKNOWN for value in values):
            return Value(f"{self.names.constant(function).text}({joined(values)})", as_leaf(returns))
        if any(acts(value.text) for value in values):
            values = [self.kept(value) for value in values]
        index, fill = self.names.index(function, values)
        varying = [value.text for value in values if value.known is UNKNOWN]
        keys = ("][" if len(varying) <= DEEPEST_INDEX else ", ").join(varying)
        result = self.variable(kind=as_leaf(returns))
        self.block.append(("try", [f"{result.text} = {index.text}[{keys}]"]))
        self.block.append(("except KeyError", [f"{result.text} = {fill.text}({joined(values)})"]))
        return result

    def _record(self, kind: type, values: list[Value], keys: Sequence[Any]) -> Value | None:
        named = self.names.constant(kind).text
        if (
            kind.__bases__ == (tuple,)
            and hasattr(kind, "_fields")
            and (parts := self.bound(kind, values, keys))
        ):
            return Value(f"{self.names.constant(tuple.__new__).text}({named}, ({joined(parts)},))", kind)
        if _only_sets_fields(kind) and not self.is_deferred and (parts := self.bound(kind, values, keys)):
            record = self.stored(Value(f"{self.names.constant(object.__new__).text}({named})", kind))
            for name, part in zip(_signature(kind).parameters, parts, strict=True):
                self.block.append(f"{record.text}.{name} = {part.text}")
            return record
        return None


def _beats(extreme: object) -> str:
    return "<" if extreme is min else ">"


def _only_sets_fields(kind: Any) -> bool:
    """Whether it is a dataclass whose making does nothing else."""
    if kind.__bases__ != (object,) or type(kind) is not type or not is_dataclass(kind):
        return False
    members = vars(kind)
    is_generated = "__init__" in members and members["__init__"].__code__.co_filename.startswith("<string")
    has_hook = members.keys() & {"__post_init__", "__new__", "__setattr__"}
    plain_fields = [each.name for each in fields(kind) if each.init and not callable(each.default_factory)]
    return is_generated and not has_hook and plain_fields == list(members["__dataclass_fields__"])
