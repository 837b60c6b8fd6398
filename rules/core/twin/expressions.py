"""Expressions of a twin. One that needs statements, as an inlined call does, puts them ahead of itself."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

from threefronts.rules.core.twin.lines import Block, acts
from threefronts.rules.core.twin.names import Names
from threefronts.rules.core.twin.scope import Scope
from threefronts.rules.core.twin.values import UNKNOWN, NotUnderstoodError, Value, is_starred

# fmt: off
SIGNS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**",
    ast.MatMult: "@", ast.BitOr: "|", ast.BitAnd: "&", ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>",
    ast.USub: "-", ast.UAdd: "+", ast.Invert: "~", ast.Not: "not", ast.And: "and", ast.Or: "or",
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.Is: "is", ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in",
}
# fmt: on
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Expressions:
    scope: Scope

    def __init__(self, names: Names) -> None:
        self.names = names
        self.block: Block = []
        self.is_deferred = False
        """Inside a lambda or a generator, where no statement can go."""
        self._numbers = count()

    def variable(self, name: str = "", kind: type | None = None) -> Value:
        return Value(f"_{next(self._numbers)}_{name}", kind, is_stable=True)

    def stored(self, value: Value, name: str = "") -> Value:
        variable = self.variable(name, value.kind)
        self.block.append(f"{variable.text} = {value.text}")
        return variable

    def named(self, value: Value) -> ast.Name:
        """A way to put it back into syntax."""
        name = self.variable().text
        self.scope.names[name] = value
        return ast.Name(name, ast.Load())

    def discard(self, value: Value) -> None:
        if acts(value.text):
            if self.is_deferred:
                raise NotUnderstoodError
            self.block.append(value.text)

    @contextmanager
    def setting(self, **attributes: object) -> Iterator[None]:
        before = {name: getattr(self, name) for name in attributes}
        vars(self).update(attributes)
        try:
            yield
        finally:
            vars(self).update(before)

    @contextmanager
    def under(self, header: str) -> Iterator[None]:
        body: Block = []
        self.block.append((header, body))
        with self.setting(block=body):
            yield

    def apart(self, node: ast.expr) -> tuple[Block, Value]:
        """An expression that may not be reached, and the statements that it needs."""
        outer, self.block = self.block, []
        try:
            return self.block, self.value(node)
        finally:
            self.block = outer

    def value(self, node: ast.expr) -> Value:
        if not (write := getattr(self, f"on_{type(node).__name__}", None)):
            raise NotUnderstoodError
        value: Value = write(node)
        return value

    def values(self, nodes: Sequence[ast.expr | Value]) -> list[Value]:
        """In order: what comes before one that needs statements is worked out before those."""
        values: list[Value] = []
        for node in nodes:
            needed, value = ([], node) if isinstance(node, Value) else self.apart(node)
            if needed:
                values = [self.kept(earlier) for earlier in values]
                self.block += needed
            values.append(value)
        return values

    def kept(self, value: Value) -> Value:
        if is_starred(value):
            return Value("*" + self.stored(Value(f"[{value.text}]")).text, is_stable=True)
        return value if value.is_stable else self.stored(value)

    def listed(self, nodes: Sequence[ast.expr]) -> str:
        return "".join([f"{value.text}, " for value in self.values(nodes)])

    def target(self, node: ast.expr) -> str:
        """What is assigned to or deleted."""
        if isinstance(node, ast.Tuple | ast.List):
            return f"[{', '.join(map(self.target, node.elts))}]"
        if isinstance(node, ast.Starred):
            return "*" + self.target(node.value)
        with self.setting(is_deferred=True):
            return self.value(node).text

    def on_Constant(self, node: ast.Constant) -> Value:
        return self.names.constant(node.value)

    def on_Name(self, node: ast.Name) -> Value:
        return self.scope.names.get(node.id) or self.names.in_module(self.scope.function, node.id)

    def on_NamedExpr(self, node: ast.NamedExpr) -> Value:
        value = self.value(node.value)
        if self.learn(node.target.id, value):
            return value
        return Value(f"({self.target(node.target)} := {value.text})", value.kind)

    def learn(self, name: str, value: Value) -> bool:
        """From the only assignment to a variable. True if the value can simply be read in its place."""
        if not self.scope.source.is_set_once(name):
            return False
        if value.known is UNKNOWN or self.scope.loops or self.scope.source.has_closures:
            self.scope.names[name].kind = value.kind
            return False
        self.scope.names[name] = value
        return True

    def on_Yield(self, node: ast.Yield) -> Value:
        return Value(f"(yield {self.value(node.value).text if node.value else None})")

    def on_YieldFrom(self, node: ast.YieldFrom) -> Value:
        return Value(f"(yield from {self.value(node.value).text})")

    def on_Starred(self, node: ast.Starred) -> Value:
        return Value("*" + self.value(node.value).text)

    def on_Tuple(self, node: ast.Tuple) -> Value:
        return Value(f"({self.listed(node.elts)})")

    def on_List(self, node: ast.List) -> Value:
        return Value(f"[{self.listed(node.elts)}]")

    def on_Set(self, node: ast.Set) -> Value:
        return Value(f"{{{self.listed(node.elts)}}}")

    def on_Dict(self, node: ast.Dict) -> Value:
        if None in node.keys:
            raise NotUnderstoodError
        parts = iter(self.values([p for pair in zip(node.keys, node.values, strict=True) for p in pair if p]))
        return Value(f"{{{', '.join(f'{key.text}: {next(parts).text}' for key in parts)}}}")

    def on_JoinedStr(self, node: ast.JoinedStr) -> Value:
        if any(
            isinstance(p, ast.FormattedValue) and (p.format_spec or p.conversion > 0) for p in node.values
        ):
            raise NotUnderstoodError
        parts = [part.value if isinstance(part, ast.FormattedValue) else part for part in node.values]
        return Value(f"{'{}' * len(parts)!r}.format({self.listed(parts)})")

    def on_Subscript(self, node: ast.Subscript) -> Value:
        if not isinstance(part := node.slice, ast.Slice):
            whole, index = self.values([node.value, part])
            return Value(f"{whole.text}[{index.text}]")
        bounds = [part.lower, part.upper, *([part.step] if part.step else [])]
        whole, *ends = self.values([node.value, *(bound or ast.Constant(None) for bound in bounds)])
        return Value(f"{whole.text}[{':'.join(end.text for end in ends)}]")

    def on_UnaryOp(self, node: ast.UnaryOp) -> Value:
        operand = self.value(node.operand)
        if isinstance(node.op, ast.Not) and (truth := self.truth(operand)) is not None:
            return self.names.constant(not truth)
        if isinstance(node.op, ast.USub) and type(operand.known) is int:
            return self.names.constant(-operand.known)
        return Value(f"({SIGNS[type(node.op)]} {operand.text})")

    def on_BinOp(self, node: ast.BinOp) -> Value:
        left, right = self.values([node.left, node.right])
        if isinstance(node.op, ast.BitOr) and self.names.classes(left) and self.names.classes(right):
            return self.names.constant(left.known | right.known)
        return Value(f"({left.text} {SIGNS[type(node.op)]} {right.text})")

    def on_Compare(self, node: ast.Compare) -> Value:
        with self.setting(is_deferred=self.is_deferred or len(node.ops) > 1):
            first, *others = self.values([node.left, *node.comparators])
        links = [f" {SIGNS[type(op)]} {other.text}" for op, other in zip(node.ops, others, strict=True)]
        if first.known is not UNKNOWN and links in ([" is None"], [" is not None"]):
            return self.names.constant((first.known is None) == (links == [" is None"]))
        return Value(f"({first.text}{''.join(links)})")

    def truth(self, value: Value) -> bool | None:
        return bool(value.known) if isinstance(value.known, int | str | None) else None

    def on_BoolOp(self, node: ast.BoolOp) -> Value:
        first, is_and = self.value(node.values[0]), isinstance(node.op, ast.And)
        if len(node.values) == 1 or self.truth(first) == (not is_and):
            return first
        rest = ast.BoolOp(node.op, node.values[1:])
        if self.truth(first) == is_and:
            return self.value(rest)
        needed, second = self.apart(rest)
        if not needed:
            return Value(f"({first.text} {SIGNS[type(node.op)]} {second.text})")
        result = self.stored(Value(first.text))
        header = f"if {'' if is_and else 'not '}{result.text}"
        self.block.append((header, [*needed, f"{result.text} = {second.text}"]))
        return result

    def on_IfExp(self, node: ast.IfExp) -> Value:
        test = self.value(node.test)
        if (truth := self.truth(test)) is not None:
            return self.value(node.body if truth else node.orelse)
        (for_yes, yes), (for_no, no) = self.apart(node.body), self.apart(node.orelse)
        if not for_yes and not for_no:
            return Value(f"({yes.text} if {test.text} else {no.text})")
        result = self.variable()
        self.block.append((f"if {test.text}", [*for_yes, f"{result.text} = {yes.text}"]))
        self.block.append(("else", [*for_no, f"{result.text} = {no.text}"]))
        return result

    def provided(self, tests: Sequence[ast.expr], write: Callable[[], object]) -> None:
        """Write something that is run only if all the tests pass."""
        if not tests:
            write()
        elif isinstance(first := tests[0], ast.BoolOp) and isinstance(first.op, ast.And):
            self.provided([*first.values, *tests[1:]], write)
        elif self.truth(test := self.value(first)) is not False:
            with self.under(f"if {test.text}"):
                self.provided(tests[1:], write)

    def with_own(self, names: Sequence[str]) -> Scope:
        own = {name: self.variable(name) for name in names}
        return replace(self.scope, names=self.scope.names | own, loops=self.scope.loops + 1)

    def _scope_of(self, node: Comprehension) -> Scope:
        if any(loop.is_async for loop in node.generators):
            raise NotUnderstoodError
        parts = [part for loop in node.generators for part in ast.walk(loop.target)]
        return self.with_own(
            [p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)]
        )

    def loop_over(self, node: Comprehension, write: Callable[[], object]) -> None:
        def nest(loops: Sequence[ast.comprehension], items: Value) -> None:
            loop, *inner = loops
            with self.under(f"for {self.target(loop.target)} in {items.text}"):
                self.provided(loop.ifs, (lambda: nest(inner, self.value(inner[0].iter))) if inner else write)

        outermost = self.value(node.generators[0].iter)
        with self.setting(scope=self._scope_of(node)):
            nest(node.generators, outermost)

    def _closure(self) -> None:
        if self.scope.callers:
            # It might outlive the call, and see the variables of the next.
            raise NotUnderstoodError

    def _as_written(self, node: Comprehension, form: str, *parts: ast.expr) -> Value:
        self._closure()
        outermost = self.value(node.generators[0].iter)
        with self.setting(scope=self._scope_of(node), is_deferred=True):
            words = [": ".join(self.value(part).text for part in parts)]
            for loop in node.generators:
                items = outermost if loop is node.generators[0] else self.value(loop.iter)
                words.append(f"for {self.target(loop.target)} in {items.text}")
                words += [f"if {self.value(test).text}" for test in loop.ifs]
        return Value(form[0] + " ".join(words) + form[1])

    def on_GeneratorExp(self, node: ast.GeneratorExp) -> Value:
        return self._as_written(node, "()", node.elt)

    def on_ListComp(self, node: ast.ListComp) -> Value:
        if self.is_deferred:
            return self._as_written(node, "[]", node.elt)
        found = self.stored(Value("[]"))
        self.loop_over(node, lambda: self.block.append(f"{found.text}.append({self.value(node.elt).text})"))
        return found

    def on_SetComp(self, node: ast.SetComp) -> Value:
        if self.is_deferred:
            return self._as_written(node, "{}", node.elt)
        found = self.stored(Value("{*()}"))
        self.loop_over(node, lambda: self.block.append(f"{found.text}.add({self.value(node.elt).text})"))
        return found

    def on_DictComp(self, node: ast.DictComp) -> Value:
        if self.is_deferred:
            return self._as_written(node, "{}", node.key, node.value)
        found = self.stored(Value("{}"))

        def add() -> None:
            key = self.kept(self.value(node.key))
            self.block.append(f"{found.text}[{key.text}] = {self.value(node.value).text}")

        self.loop_over(node, add)
        return found

    def on_Lambda(self, node: ast.Lambda) -> Value:
        self._closure()
        names = [parameter.arg for parameter in node.args.args]
        if ast.unparse(node.args) != ", ".join(names):
            raise NotUnderstoodError
        with self.setting(scope=self.with_own(names), is_deferred=True):
            parameters = ", ".join(self.scope.names[name].text for name in names)
            return Value(f"(lambda {parameters}: {self.value(node.body).text})")
