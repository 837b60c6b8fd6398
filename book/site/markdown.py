"""JupyterLab's Markdown and math, from `assets/markdown.js`, which live widgets use too."""

import threading
from pathlib import Path
from typing import Any, NamedTuple

import dukpy

SCRIPTS = tuple(Path(__file__).with_name("assets") / name for name in ("markdown.js", "vendor/markdown.js"))


class _Engine(threading.local):
    """An interpreter belongs to the thread that made it."""

    interpreter: Any = None

    def call(self, function: str, *arguments: object) -> Any:
        if not self.interpreter:
            self.interpreter = dukpy.JSInterpreter()
            self.interpreter.loader.register_path(str(SCRIPTS[0].parent))
            self.interpreter.evaljs(
                "void import('markdown.js').then((module) => (globalThis.module_ = module))"
            )
        return self.interpreter.evaljs(f"module_.{function}(...dukpy.values)", values=arguments)


_ENGINE = _Engine()


class Typeset(NamedTuple):
    html: str
    macros: dict[str, str]
    """Those given, and any that this defined."""
    faults: list[tuple[str, str]]
    """Each formula that stays as it was written, and why."""


def markdown(source: str) -> str:
    """HTML whose math is still LaTeX."""
    return str(_ENGINE.call("markdown", source))


def typeset(html: str, macros: dict[str, str]) -> Typeset:
    return Typeset(**_ENGINE.call("typeset", html, macros))
