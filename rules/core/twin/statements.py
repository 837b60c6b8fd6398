"""Statements of a twin."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from threefronts.rules.core.table import only_notes
from threefronts.rules.core.twin.expressions import SIGNS, Expressions
from threefronts.rules.core.twin.lines import Block
from threefronts.rules.core.twin.patterns import as_ifs
from threefronts.rules.core.twin.values import NONE, NotUnderstoodError, Value


def holds(statements: Sequence[ast.stmt | ast.match_case], kind: type) -> bool:
    return any(
        isinstance(statement, kind)
        or any(holds(getattr(statement, part, ()), kind) for part in ("body", "orelse", "cases"))
        for statement in statements
    )


class Statements(Expressions):
    def run(self, statements: Sequence[ast.stmt]) -> None:
        """Python has no jump, so in a caller what follows a `return` goes into the ways that avoid it."""
        is_last = self.scope.result and not self.scope.loops
        for place, statement in enumerate(statements, 1):
            rest = statements[place:] if is_last and holds([statement], ast.Return) else None
            match statement:
                case ast.Return(value):
                    self._return(self.value(value) if value else NONE)
                    return
                case ast.If(test, body, orelse):
                    self._if(test, [*body, *(rest or ())], [*orelse, *(rest or ())])
                case ast.Match(subject, cases):
                    name = self.named(self.stored(self.value(subject)))
                    ifs = as_ifs(name, cases, lambda named: self.value(named).known)
                    self.run([*ifs, *statements[place:]])
                    return
                case ast.For() | ast.While():
                    self._loop(statement, rest)
                case _:
                    self._simple(statement)
            if rest is not None:
                return

    def _return(self, value: Value) -> None:
        if not self.scope.result:
            self.block.append(f"return {value.text}")
        elif self.scope.loops > 1:
            raise NotUnderstoodError
        else:
            self.block += [f"{self.scope.result} = {value.text}", *["break"] * self.scope.loops]

    def _if(self, test: ast.expr, body: Sequence[ast.stmt], orelse: Sequence[ast.stmt]) -> None:
        if not orelse:
            self.provided([test], lambda: self.run(body))
        elif (truth := self.truth(value := self.value(test))) is not None:
            self.run(body if truth else orelse)
        else:
            with self.under(f"if {value.text}"):
                self.run(body)
            with self.under("else"):
                self.run(orelse)

    def _loop(self, loop: ast.For | ast.While, rest: Sequence[ast.stmt] | None) -> None:
        needed: Block = []
        if isinstance(loop, ast.For):
            items = self.value(loop.iter)
            header = f"for {self.target(loop.target)} in {items.text}"
        else:
            needed, test = self.apart(loop.test)
            header = "while True" if needed else f"while {test.text}"
            needed += [(f"if not {test.text}", ["break"])] if needed else []
        after = [*loop.orelse, *(rest or ())]
        if (after and needed) or (rest is not None and holds(loop.body, ast.Break)):
            raise NotUnderstoodError
        with self.under(header), self.setting(scope=replace(self.scope, loops=self.scope.loops + 1)):
            self.block += needed
            self.run(loop.body)
        if after:
            with self.under("else"):
                self.run(after)

    def _simple(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Expr(value):
                self.discard(self.value(value))
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if _are_apart(targets, values):
                for target, part in zip(targets, values, strict=True):
                    self._assign([target], part)
            case ast.Assign(targets, value):
                self._assign(targets, value)
            case ast.AnnAssign(target, _, value):
                if value:
                    self._assign([target], value)
            case ast.AugAssign(target, sign, value):
                # Its target is read first, so only a plain variable can wait for statements.
                can_wait = isinstance(target, ast.Name) and target.id not in self.scope.source.walruses
                with self.setting(is_deferred=not can_wait):
                    change = self.value(value)
                self.block.append(f"{self.target(target)} {SIGNS[type(sign)]}= {change.text}")
            case ast.Delete(targets):
                self.block.append(f"del {', '.join(map(self.target, targets))}")
            case ast.Raise(ast.expr() as error, None):
                self.block.append(f"raise {self.value(error).text}")
            case ast.Assert(test, None):
                with self.setting(is_deferred=True):
                    self.block.append(f"assert {self.value(test).text}")
            case ast.FunctionDef(name, decorator_list=[mark]) if self.value(mark).known is only_notes:
                self.scope.names[name] = self.names.constant(only_notes(lambda *values, **facts: None))
            case ast.Break() | ast.Continue() | ast.Pass():
                self.block.append(type(statement).__name__.lower())
            case _:
                raise NotUnderstoodError

    def _assign(self, targets: Sequence[ast.expr], node: ast.expr) -> None:
        value = self.value(node)
        if not (len(targets) == 1 and isinstance(targets[0], ast.Name) and self.learn(targets[0].id, value)):
            self.block.append(" = ".join([*map(self.target, targets), value.text]))


def _are_apart(targets: Sequence[ast.expr], values: Sequence[ast.expr]) -> bool:
    """Whether `a, b = x, y` is the same as two assignments."""
    names = {target.id for target in targets if isinstance(target, ast.Name)}
    parts = [part for value in values for part in ast.walk(value)]
    is_plain = len(names) == len(targets) == len(values) and not any(
        isinstance(v, ast.Starred) for v in values
    )
    return is_plain and not any(isinstance(part, ast.Name) and part.id in names for part in parts)
