"""Calls in a twin: a small function is written out in its caller, and a larger one has a twin of its own."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from dataclasses import fields, is_dataclass, replace
from functools import cache
from types import FunctionType, ModuleType
from typing import Any, Protocol, TypeGuard

from threefronts.rules.core.memory import is_remembered
from threefronts.rules.core.twin.lines import Block, pruned, written
from threefronts.rules.core.twin.names import Names
from threefronts.rules.core.twin.scope import Scope, leaf_class
from threefronts.rules.core.twin.shortcuts import Shortcuts
from threefronts.rules.core.twin.source import Source, source_of
from threefronts.rules.core.twin.statements import holds
from threefronts.rules.core.twin.values import NONE, Kinds, NotUnderstoodError, Value, as_leaf, joined

_SMALL = 120
"""The most nodes of syntax in a function that is written out in its callers."""
_DEEPEST = 5


class Siblings(Protocol):
    """The other twins, which this one may call."""

    names: Names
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
        if isinstance(node.ctx, ast.Load):
            return self._attribute(owner, node.attr)
        return Value(f"{owner.text}.{node.attr}")

    def _attribute(self, owner: Value, name: str) -> Value:
        known, member = owner.known, self.names.in_class(owner.kind, name)
        if isinstance(known, ModuleType) and callable(found := self.names.look_up(known, vars(known), name)):
            return self.names.constant(found)
        if isinstance(member, property) and (source := self._source(member.fget)):
            return self._call(member.fget, source, [owner])
        if _is_frozen(known) and name in (*_fields(owner.kind), *getattr(known, "__dict__", ())):
            return self.names.constant(getattr(known, name))
        return Value(f"{owner.text}.{name}", as_leaf(_fields(owner.kind).get(name)))

    def _callee(self, node: ast.expr) -> list[Value]:
        """The function, and then its `self` if it is a method that is known."""
        if not isinstance(node, ast.Attribute) or node.attr.startswith("__"):
            return [self.value(node)]
        owner = self.value(node.value)
        method = self.names.in_class(owner.kind, node.attr)
        if self._source(method) or is_remembered(method):
            return [self.names.constant(method), owner]
        return [self._attribute(owner, node.attr)]

    def on_Call(self, node: ast.Call) -> Value:
        callee, *owner = self._callee(node.func)
        given: list[ast.expr | Value] = [*owner, *node.args, *(keyword.value for keyword in node.keywords)]
        source = self._source(callee.known)
        if source and not source.body:
            for argument in given:
                self._only_effects(argument)
            return NONE
        if loop := self.as_loop(callee, node):
            return loop
        callee, *values = self.values([callee, *given])
        keys = [keyword.arg for keyword in node.keywords]
        if None not in keys and not any(value.text.startswith("*") for value in values):
            if source and not source.takes_any_keyword and (bound := self.bound(callee.known, values, keys)):
                return self._call(callee.known, source, bound)
            if shortcut := self.shortcut(callee, values, keys):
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

    def _call(self, function: Any, source: Source, values: list[Value]) -> Value:
        callers = (*self.scope.callers, self.scope.function)
        kind = leaf_class(source.returns, function.__globals__)
        is_small = source.size <= _SMALL and len(callers) <= _DEEPEST
        if is_small and function not in callers and function not in self._twins.never_inlined:
            needed: Block = []
            try:
                with self.setting(block=needed):
                    result = self._inlined(self._scope(function, source, values, callers))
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


@cache
def _fields(kind: type | None) -> dict[str, object]:
    return {field.name: field.type for field in fields(kind)} if is_dataclass(kind) else {}


def _is_frozen(record: Any) -> bool:
    return is_dataclass(type(record)) and record.__dataclass_params__.frozen
