"""The part of a GM's notebook that its widgets need, which is all that a reader's browser runs.

That is each cell that shows a widget, each statement that touches a widget, and whatever gives a value to a
name that those use, or was seen to change its contents. Another statement that calls something may have an
effect on them, as `random.seed(1)` has, so it stays too, unless it only shows a value or uses what a browser
lacks.
"""

import ast
import re
import symtable
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from importlib.util import decode_source
from modulefinder import ModuleFinder
from pathlib import Path
from typing import Any, NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from threefronts.book.contents import Page
from threefronts.book.notebooks import read_notebook, runs_again
from threefronts.book.site.article import Article
from threefronts.book.site.kernel_changes import RANDOM, Change
from threefronts.book.site.static.fetch import wheels
from threefronts.rules.core.packages import plug_in_packages

_ONLY_SHOW = {"print", "display"}
_NOT_IN_A_BROWSER = {"get_ipython", "open", "input"}
_FILE_METHODS = {"open", "read_text", "read_bytes", "write_text", "write_bytes", "chdir", "mkdir", "makedirs"}
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_OF_NO_EFFECT = ("matplotlib", "config", "load_ext", "autoreload", "pip")


def browser_packages() -> set[str]:
    return {"threefronts", *plug_in_packages(), *wheels()}


class Needed(NamedTuple):
    cells: dict[int, str]
    """By their places in the notebook."""
    modules: dict[str, str]
    """The source of those that they import from beside the notebook, by path."""


@dataclass(eq=False)
class _Statement:
    cell: int
    node: ast.stmt
    text: str

    def __post_init__(self) -> None:
        outer = list(_in_own_scope(self.node))
        self.uses = _free_names(self.node)
        self.sets = {name for node in outer for name in _names_set(node)}
        self.sets |= {name for n in ast.walk(self.node) if isinstance(n, ast.Global) for name in n.names}
        self.methods_of = {
            _root(n.func) for n in outer if isinstance(n, ast.Call) and isinstance(n.func, ast.Attribute)
        }
        calls = (n.value for n in outer if isinstance(n, ast.Expr) and isinstance(n.value, ast.Call))
        self.acts = "*" in self.sets or any(_root(call.func) not in _ONLY_SHOW for call in calls)
        self.calls = {_root(n.func) for n in outer if isinstance(n, ast.Call)}
        self.imports = set(_imports(self.node))


def needed_by_widgets(page: Page, article: Article) -> Needed:
    cells = enumerate(read_notebook(page)["cells"])
    code = {index: cell["source"] for index, cell in cells if runs_again(cell)}
    statements = [statement for index in code for statement in _statements(index, code[index])]
    own = _OwnModules(page)
    unfit = _unfit(statements, own)
    _add_changes(statements, code, article["notes"]["changes"], unfit)
    widgets = set(article["notes"]["widget_names"])
    kept = {s for s in statements if s.cell in article["widget_cells"] or s.uses & widgets}
    changing: set[str] = set()
    for s in statements:
        if isinstance(s.node, _SCOPES) and (s.uses & changing or any(map(_may_change, ast.walk(s.node)))):
            changing |= s.sets
    shown = {s.cell: s for s in statements if s.cell in article["value_cells"]}.values()
    acting = {s for s in statements if (s.acts and s not in shown) or s.calls & changing}
    kept |= acting - unfit
    imported = {name for s in statements if s.imports for name in s.sets}
    while True:
        used = {name for statement in kept for name in statement.uses}
        more = {s for s in statements if s.sets & used}
        more |= {s for s in statements if s.methods_of & (used - imported) and s not in unfit}
        if more <= kept:
            break
        kept |= more
    ordered = [statement for statement in statements if statement in kept]
    texts = {s.cell: "\n".join(other.text for other in ordered if other.cell == s.cell) for s in ordered}
    return Needed(texts, own.sources({name for statement in ordered for name in statement.imports}))


def _add_changes(
    statements: list[_Statement], code: dict[int, str], changes: list[Change], unfit: set[_Statement]
) -> None:
    # After a seed, each roll depends on those before it. Without one, any roll is as good.
    is_seeded = any(re.search(r"\bseed\((?!\))", statement.text) for statement in statements)
    for source, line, names in changes:
        for s in statements:
            if code[s.cell] == source and s.node.lineno <= line <= (s.node.end_lineno or 0):
                rolls = {RANDOM} & {*names} if is_seeded and s not in unfit else set()
                s.sets |= {*names} - {RANDOM} | rolls
                s.uses |= rolls


def _unfit(statements: list[_Statement], own: "_OwnModules") -> set[_Statement]:
    """Those that a browser cannot run, or that use a name which one of those has set."""
    available = {*sys.stdlib_module_names, *browser_packages(), "IPython"}
    unfit, names = set(), set(_NOT_IN_A_BROWSER)
    for statement in statements:
        touches_files = any(
            isinstance(n, ast.Attribute) and n.attr in _FILE_METHODS for n in ast.walk(statement.node)
        )
        if touches_files or statement.uses & names or not own.others(statement.imports) <= available:
            unfit.add(statement)
            names |= statement.sets
    return unfit


def _statements(cell: int, source: str) -> Iterator[_Statement]:
    python = TransformerManager().transform_cell(source)  # type: ignore[no-untyped-call]
    try:
        nodes = ast.parse(python).body
    except SyntaxError:
        return
    for node in nodes:
        text = ast.unparse(node)
        if text.startswith(tuple(f"get_ipython().run_line_magic('{magic}'" for magic in _OF_NO_EFFECT)):
            continue
        if isinstance(node, ast.Import | ast.ImportFrom):
            # One name at a time, since a line may import both what is needed and what a browser lacks.
            for alias in node.names:
                single = copy(node)
                single.names = [alias]
                yield _Statement(cell, single, ast.unparse(single))
        else:
            after = python.splitlines()[(node.end_lineno or 1) - 1].encode()[node.end_col_offset :]
            is_silenced = node is nodes[-1] and isinstance(node, ast.Expr) and after.lstrip().startswith(b";")
            # An expression that was not its cell's last must not come to be displayed.
            is_inner = node is not nodes[-1] and isinstance(node, ast.Expr)
            yield _Statement(cell, node, text + ";" * (is_silenced or is_inner))


def _in_own_scope(node: ast.AST) -> Iterator[ast.AST]:
    """What runs at once, and binds the notebook's own names."""
    yield node
    if not isinstance(node, _SCOPES):
        for name, value in ast.iter_fields(node):
            if not (isinstance(node, ast.comprehension) and name == "target"):
                for child in value if isinstance(value, list) else [value]:
                    yield from _in_own_scope(child) if isinstance(child, ast.AST) else ()


def _names_set(node: ast.AST) -> list[str]:
    match node:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            return [name]
        case ast.alias(name=name, asname=asname):
            return [asname or name.partition(".")[0]]
        case ast.Name() | ast.Attribute() | ast.Subscript() if not isinstance(node.ctx, ast.Load):
            return [_root(node)]
    return []


def _may_change(node: ast.AST) -> bool:
    """Whether a function that holds this may do more than give a value."""
    match node:
        case ast.Global() | ast.Call(func=ast.Attribute(attr="pop" | "next") | ast.Name(id="next")):
            return True
        case ast.Attribute() | ast.Subscript():
            return not isinstance(node.ctx, ast.Load)
        case ast.Expr(value=ast.Call(func=called)):
            return _root(called) not in _ONLY_SHOW
    return False


def _free_names(statement: ast.stmt) -> set[str]:
    """The notebook's names that it reads, in its functions too."""
    names, tables = set(), [symtable.symtable(ast.unparse(statement).replace("await ", ""), "", "exec")]
    for table in tables:
        tables += table.get_children()
        names |= {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return names | {_root(n.target) for n in _in_own_scope(statement) if isinstance(n, ast.AugAssign)}


def _root(node: ast.expr) -> str:
    """`deck` of `deck.cards[0].flip()`."""
    match node:
        case ast.Attribute(value=inner) | ast.Subscript(value=inner) | ast.Call(func=inner):
            return _root(inner)
    return node.id if isinstance(node, ast.Name) else ""


def _imports(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


class _OwnModules:
    """Those beside a notebook. A link to a file outside the book's folder is not published."""

    def __init__(self, page: Page) -> None:
        self._folder, self._book = page.source.parent, page.folder_of_book

    def sources(self, imports: set[str]) -> dict[str, str]:
        found: Iterable[Any] = self._finder(imports).modules.values()
        files = (Path(module.__file__) for module in found if module.__file__)
        inside = (
            file for file in files if file.suffix == ".py" and file.resolve().is_relative_to(self._book)
        )
        return {
            file.relative_to(self._folder).as_posix(): decode_source(file.read_bytes()) for file in inside
        }

    def others(self, imports: set[str]) -> set[str]:
        """The packages from elsewhere that these imports come to."""
        finder = self._finder(imports)
        return {name.partition(".")[0] for name in (*imports, *finder.badmodules)} - finder.modules.keys()

    def _finder(self, imports: set[str]) -> ModuleFinder:
        finder = ModuleFinder([str(self._folder)], excludes=list(sys.stdlib_module_names))
        for name in imports:
            with suppress(ImportError, SyntaxError):
                finder.import_hook(name)
        return finder
