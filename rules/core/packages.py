"""The packages that a book is made of: this one's three, and those that the installed games are in."""

import re
from importlib.util import find_spec
from pathlib import Path

from threefronts.rules.core.game import Game
from threefronts.rules.core.registry import games, manifests

OWN_PACKAGES = ("threefronts.rules", "threefronts.widgets", "threefronts.book")


def plug_in_packages() -> list[str]:
    places = (place for game in games() for place in (manifests()[game.id], game.guide, game.book))
    names = {re.findall(r"^(?:threefronts\.)?\w+", place)[0] for place in places}
    return sorted(filter(find_spec, names.difference(OWN_PACKAGES)))


def is_plug_in(game: Game) -> bool:
    """Whether another package than this one answers for its chapters."""
    return not game.book.startswith(OWN_PACKAGES)


def package_files(*suffixes: str) -> dict[str, Path]:
    """Wherever they are installed, by their paths from a folder on Python's path."""
    files: dict[str, Path] = {}
    for package in (*OWN_PACKAGES, *plug_in_packages()):
        spec, prefix = find_spec(package), package.replace(".", "/")
        assert spec
        if spec.submodule_search_locations is None:
            files[f"{prefix}.py"] = Path(str(spec.origin))
        for folder in map(Path, spec.submodule_search_locations or ()):
            paths = sorted(path for suffix in suffixes for path in folder.rglob(f"*{suffix}"))
            files |= {f"{prefix}/{path.relative_to(folder).as_posix()}": path for path in paths}
    return {name: path for name, path in files.items() if path.suffix in suffixes}
