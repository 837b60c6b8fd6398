"""Calls in a twin: a small function is written out in its caller, and a larger one has a twin of its own."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import fields, is_dataclass, replace
from functools import cache
from types import FunctionType, ModuleType
from typing import Any, Protocol, TypeGuard

from threefronts.rules.core.memory import is_remembered
from threefronts.rules.core.twin.habits import Habits
from threefronts.rules.core.twin.lines import Block, pruned, written
from threefronts.rules.core.twin.names import Names
from threefronts.rules.core.twin.scope import Scope, leaf_class
from threefronts.rules.core.twin.shortcuts import Shortcuts
from threefronts.rules.core.twin.source import Source, source_of
from threefronts.rules.core.twin.statements import holds
from threefronts.rules.core.twin.values import (
    NONE,
    UNKNOWN,
    Kinds,
    NotUnderstoodError,
    Value,
    as_leaf,
    is_starred,
    joined,
)

_WORTH_A_CALL = 300
"""The most nodes of syntax that are written out to save one call in each run of a twin."""
_DEEPEST = 10


class Siblings(Protocol):
    """The other twins, which this one may call."""

    names: Names
    habits: Habits
    never_inlined: set[FunctionType]

    def is_ours(self, function: object) -> TypeGuard[FunctionType]: ...
    def with_parameters(self, function: FunctionType, kinds: Kinds) -> FunctionType: ...


class Writer(Shortcuts):
    """Of one twin."""

    def __init__(self, twins: Siblings) -> None:
        super().__init__(twins.names)
        self._twins = twins

    def definition(self, function: FunctionType, kinds: Kinds) -> str:
        source = self._source(function)
        if not source or source.takes_any_keyword:
            raise NotUnderstoodError
        parameters = [self.variable(p.arg, kind) for p, kind in zip(source.parameters, kinds, strict=True)]
        self.scope = self._scope(function, source, parameters, ())
        self.run(source.body)
        if source.yields:
            # Every other may have been left out, as never reached.
            self.block.append("(yield from ())")
        return "\n".join(written([(f"def twin({joined(parameters)})", pruned(self.block))]))

    def _source(self, function: object) -> Source | None:
        if not self._twins.is_ours(function):
            return None
        self.names.rely_on_code(function)
        return source_of(function)

    def _scope(
        self, function: FunctionType, source: Source, values: Sequence[Value], callers: tuple[object, ...]
    ) -> Scope:
        names = {name: self.variable(name) for name in source.assigned}
        for parameter, value in zip(source.parameters, values, strict=True):
            if parameter.arg in names:
                self.block.append(f"{names[parameter.arg].text} = {value.text}")
            else:
                is_spread = parameter in source.spread
                kind = None if is_spread else leaf_class(parameter.annotation, function.__globals__)
                names[parameter.arg] = replace(self.kept(value), kind=value.kind or kind)
        for name in source.walruses:
            names[name].is_stable = False
        return Scope(function, source, names, callers=callers)

    def on_Attribute(self, node: ast.Attribute) -> Value:
        if node.attr.startswith("__") and not node.attr.endswith("__"):
            raise NotUnderstoodError
        owner = self.value(node.value)
        if not isinstance(node.ctx, ast.Load):
            return Value(f"{owner.text}.{node.attr}")
        _, seen = self._twins.habits.callee(self.scope.function.__code__, node)
        if self._may_guess(owner) and isinstance(self.names.in_class(seen, node.attr), property):
            return self._guessing(owner, seen, lambda name: _with(node, value=name))
        return self._attribute(owner, node)

    def _may_guess(self, value: Value) -> bool:
        return not value.kind and value.known is UNKNOWN and (value.is_stable or not self.is_deferred)

    def _guessing(self, value: Value, seen: Any, around: Callable[[ast.expr], ast.expr]) -> Value:
        """Written once for the class or function that the value was seen to be, and once for any other."""
        value, guess = self.kept(value), self.names.constant(seen)
        if isinstance(seen, type):
            test, guess = f"({value.text}.__class__ is {guess.text})", replace(value, kind=seen)
        else:
            test = f"({value.text} is {guess.text})"
        ways = (around(self.named(each)) for each in (guess, replace(value, kind=object)))
        return self.value(ast.IfExp(self.named(Value(test)), *ways))

    def _attribute(self, owner: Value, node: ast.Attribute) -> Value:
        known, name, member = owner.known, node.attr, self.names.in_class(owner.kind, node.attr)
        if isinstance(known, ModuleType) and callable(found := self.names.look_up(known, vars(known), name)):
            return self.names.constant(found)
        if isinstance(member, property) and (source := self._source(member.fget)):
            return self._call(member.fget, source, [owner], node)
        if _is_frozen(known) and name in (*_fields(owner.kind), *getattr(known, "__dict__", ())):
            return self.names.constant(getattr(known, name))
        return Value(f"{owner.text}.{name}", as_leaf(_fields(owner.kind).get(name)))

    def _method(self, kind: type | None, name: str) -> Value | None:
        """A field whose default is a function is none."""
        method = None if name in _fields(kind) else self.names.in_class(kind, name)
        return self.names.constant(method) if self._source(method) or is_remembered(method) else None

    def on_Call(self, node: ast.Call) -> Value:
        named, (function, kind) = node.func, self._twins.habits.callee(self.scope.function.__code__, node)
        if isinstance(named, ast.Attribute) and not named.attr.startswith("__"):
            owner = self.value(named.value)
            if method := self._method(owner.kind, named.attr):
                return self._calling(node, method, owner)
            if self._may_guess(owner) and self._method(kind, named.attr):
                return self._guessing(owner, kind, lambda name: _with(node, func=_with(named, value=name)))
            callee = self._attribute(owner, named)
        else:
            callee = self.value(named)
        if self._may_guess(callee) and self._source(function):
            return self._guessing(callee, function, lambda name: _with(node, func=name))
        return self._calling(node, callee)

    def _calling(self, node: ast.Call, callee: Value, *owner: Value) -> Value:
        given: list[ast.expr | Value] = [*owner, *node.args, *(keyword.value for keyword in node.keywords)]
        source = self._source(callee.known)
        if (source and not source.body) or getattr(callee.known, "only_notes", False) is True:
            for argument in given:
                self._only_effects(argument)
            return NONE
        if loop := self.as_loop(callee, node):
            return loop
        callee, *values = self.values([callee, *given])
        keys = [keyword.arg for keyword in node.keywords]
        if None not in keys:
            if source and not source.takes_any_keyword and (bound := self.bound(callee.known, values, keys)):
                return self._call(callee.known, source, bound, node)
            if not any(map(is_starred, values)) and (shortcut := self.shortcut(callee, values, keys)):
                return shortcut
        marks = [""] * (len(values) - len(keys)) + [f"{key}=" if key else "**" for key in keys]
        return Value(f"{callee.text}({', '.join(m + v.text for m, v in zip(marks, values, strict=True))})")

    def _only_effects(self, argument: ast.expr | Value) -> None:
        """Of an argument that is never used, as those of a note are."""
        if isinstance(argument, ast.expr):
            if not any(isinstance(part, ast.Call | ast.NamedExpr) for part in ast.walk(argument)):
                return
            argument = self.value(argument.value if isinstance(argument, ast.Starred) else argument)
        self.discard(argument)

    def _call(self, function: Any, source: Source, values: list[Value], node: ast.expr) -> Value:
        callers = (*self.scope.callers, self.scope.function)
        kind = leaf_class(source.returns, function.__globals__)
        rate = self.scope.rate * self._twins.habits.rate(self.scope.function.__code__, node)
        is_small = source.size <= _WORTH_A_CALL * min(rate, 1.5) and len(callers) <= _DEEPEST
        if (
            is_small
            and not source.yields
            and function not in callers
            and function not in self._twins.never_inlined
        ):
            needed: Block = []
            try:
                with self.setting(block=needed):
                    result = self._inlined(replace(self._scope(function, source, values, callers), rate=rate))
            except NotUnderstoodError:
                self._twins.never_inlined.add(function)
            else:
                if not (needed and self.is_deferred):
                    self.block += needed
                    return replace(result, kind=result.kind or kind)
        twin = self._twins.with_parameters(function, tuple(value.kind for value in values))
        return Value(f"{self.names.constant(twin).text}({joined(values)})", kind)

    def _inlined(self, scope: Scope) -> Value:
        body = scope.source.body
        *first, last = body if body and isinstance(body[-1], ast.Return) else [*body, ast.Return(None)]
        with self.setting(scope=scope, is_deferred=False):
            if holds(first, ast.Return):
                result = self.variable()
                scope.result = result.text
                self.run([*first, last])
                return result
            self.run(first)
            return self.value(last.value) if isinstance(last, ast.Return) and last.value else NONE


def _with(node: ast.expr, **parts: ast.expr) -> ast.expr:
    changed = copy(node)
    vars(changed).update(parts)
    return changed


@cache
def _fields(kind: type | None) -> dict[str, object]:
    return {field.name: field.type for field in fields(kind)} if is_dataclass(kind) else {}


def _is_frozen(record: Any) -> bool:
    return is_dataclass(type(record)) and record.__dataclass_params__.frozen
