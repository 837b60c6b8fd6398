"""The table of contents."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

BOOK = Path(__file__).parent


@dataclass(frozen=True)
class Page:
    folder: str
    name: str
    source: Path
    is_tool: bool = False

    @property
    def address(self) -> str:
        return f"{self.folder}/{self.name}"


@dataclass(frozen=True)
class Part:
    folder: str
    pages: tuple[Page, ...]


@cache
def parts() -> tuple[Part, ...]:
    return tuple(
        Part(
            part["folder"],
            tuple(
                Page(part["folder"], name, BOOK / part["folder"] / f"{name}.ipynb", kind == "use")
                for kind in ("learn", "use")
                for name in part.get(kind, ())
            ),
        )
        for part in tomllib.loads((BOOK / "contents.toml").read_text("utf-8"))["part"]
    )


def pages() -> list[Page]:
    return [page for part in parts() for page in part.pages]
