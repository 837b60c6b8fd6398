"""The source of a function, if it is certain to be what runs and plain enough to rewrite."""

import ast
import linecache
from collections import Counter
from collections.abc import Iterator
from functools import cache
from opcode import opmap
from types import CodeType, FunctionType

Definition = ast.FunctionDef | ast.Lambda

_STORE_GLOBAL = opmap["STORE_GLOBAL"]


class Source:
    def __init__(self, definition: Definition) -> None:
        given = definition.args
        self.spread = [given.vararg] if given.vararg else []
        self.parameters = [*given.posonlyargs, *given.args, *self.spread, *given.kwonlyargs]
        self.takes_any_keyword = bool(given.kwarg)
        self.returns = getattr(definition, "returns", None)
        body = definition.body if isinstance(definition.body, list) else [ast.Return(definition.body)]
        self.body = [statement for statement in body if not _is_idle(statement)]
        match self.body:
            case [ast.Return(None | ast.Constant(None))]:
                self.body = []
        self.assigned: Counter[str] = Counter()
        """How many places set each local name."""
        self.walruses: set[str] = set()
        """Those that can change in the middle of a statement."""
        self.has_closures = self.yields = False
        self.size = 0
        for statement in self.body:
            self._survey(statement)

    def is_set_once(self, name: str) -> bool:
        return self.assigned[name] == 1 and all(parameter.arg != name for parameter in self.parameters)

    def _survey(self, node: ast.AST) -> None:
        self.size += 1
        if isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Load):
                self.assigned[node.id] += 1
            return
        if isinstance(node, ast.NamedExpr):
            self.walruses.add(node.target.id)
        elif isinstance(node, ast.Lambda | ast.GeneratorExp):
            self.has_closures = True
        elif isinstance(node, ast.Yield | ast.YieldFrom):
            self.yields = True
        elif isinstance(node, ast.MatchAs) and node.name:
            self.assigned[node.name] += 1
            self.walruses.add(node.name)
        for child in ast.iter_child_nodes(node):
            if not (isinstance(node, ast.comprehension) and child is node.target):
                self._survey(child)


def _is_idle(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_docstring or isinstance(statement, ast.Pass)


def source_of(function: FunctionType) -> Source | None:
    if function.__closure__ or hasattr(function, "__wrapped__"):
        return None
    return _source_of(function.__code__, function.__code__.co_filename)


@cache
def _source_of(code: CodeType, filename: str) -> Source | None:
    definition = _definitions(filename).get(code)
    return Source(definition) if definition else None


@cache
def _definitions(filename: str) -> dict[CodeType, Definition]:
    """By what they compile to, so that a file edited since it was imported matches nothing."""
    try:
        tree = ast.parse("".join(linecache.getlines(filename)))
        compiled = list(_functions_in(compile(tree, filename, "exec", dont_inherit=True)))
    except SyntaxError:
        return {}
    found: dict[tuple[int, str], list[Definition]] = {}
    for node in _outside_functions(tree):
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        found.setdefault((first, getattr(node, "name", "<lambda>")), []).append(node)
    places = {code: found.get((code.co_firstlineno, code.co_name), []) for code in compiled}
    if any(_STORE_GLOBAL in code.co_code[::2] for code in compiled):
        # A twin takes a module's names for constants.
        return {}
    return {code: nodes[0] for code, nodes in places.items() if len(nodes) == 1}


def _functions_in(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _functions_in(constant)


def _outside_functions(node: ast.AST) -> Iterator[Definition]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, Definition):
            yield child
        else:
            yield from _outside_functions(child)
