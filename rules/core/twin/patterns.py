"""A `match` as plain tests, which Python runs several times sooner."""

import ast
from collections.abc import Callable
from dataclasses import is_dataclass

from threefronts.rules.core.twin.values import NotUnderstoodError

Captures = list[tuple[str, ast.expr]]
Lookup = Callable[[ast.expr], object]


def as_ifs(subject: ast.expr, cases: list[ast.match_case], lookup: Lookup) -> list[ast.stmt]:
    if not cases:
        return []
    case, captures = cases[0], Captures()
    tests, body = _tests(case.pattern, subject, captures, lookup), case.body
    if case.guard:
        for name, part in captures:
            tests.append(ast.Compare(ast.NamedExpr(ast.Name(name), part), [ast.Is()], [ast.Name(name)]))
        tests.append(case.guard)
    else:
        body = [*(ast.Assign([ast.Name(name)], part) for name, part in captures), *body]
    return [ast.If(_all(tests), body, as_ifs(subject, cases[1:], lookup))]


def _all(tests: list[ast.expr]) -> ast.expr:
    return ast.BoolOp(ast.And(), tests) if tests else ast.Constant(True)


def _tests(pattern: ast.pattern, subject: ast.expr, captures: Captures, lookup: Lookup) -> list[ast.expr]:
    match pattern:
        case ast.MatchValue(value):
            return [ast.Compare(subject, [ast.Eq()], [value])]
        case ast.MatchSingleton(constant):
            return [ast.Compare(subject, [ast.Is()], [ast.Constant(constant)])]
        case ast.MatchAs(inner, name):
            captures += [(name, subject)] if name else []
            return _tests(inner, subject, captures, lookup) if inner else []
        case ast.MatchOr(patterns):
            inside = Captures()
            either = [_all(_tests(each, subject, inside, lookup)) for each in patterns]
            if not inside:
                return [ast.BoolOp(ast.Or(), either)]
        case ast.MatchClass(named, positional, keys, keyed):
            kind = lookup(named)
            tests: list[ast.expr] = [ast.Call(ast.Constant(isinstance), [subject, named], [])]  # type: ignore[arg-type]
            parts: list[ast.expr]
            if kind in (int, str) and not keys:
                parts = [subject]
            elif is_dataclass(kind):
                fields = (*getattr(kind, "__match_args__", ())[: len(positional)], *keys)
                parts = [ast.Attribute(subject, name, ast.Load()) for name in fields]
            else:
                parts = []
            if len(parts) >= len(positional) + len(keyed):
                for part, inner in zip(parts, (*positional, *keyed), strict=False):
                    tests += _tests(inner, part, captures, lookup)
                return tests
    raise NotUnderstoodError
