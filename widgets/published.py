"""The games that are in the book: the installed ones, less any plug-in whose files have a mistake."""

import json
import warnings
from functools import cache
from pathlib import Path
from typing import Any

from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.game import Game
from threefronts.rules.core.packages import is_plug_in
from threefronts.rules.core.registry import games
from threefronts.rules.language import Catalog, package_folder
from threefronts.rules.samples import library_combatants, library_encounters, sample, sample_names
from threefronts.widgets.edition import EDITION
from threefronts.widgets.rulebook import RULE_ANCHOR, rule_by_id, rulebook_for

_ = Catalog(__name__)

_OTHER_PARTS = ("guide", "house")


@cache
def published_games() -> tuple[Game, ...]:
    """In listing order. One that is left out is named in a warning."""
    sound = []
    for game in games():
        try:
            if is_plug_in(game):
                check_files(game)
            sound.append(game)
        except Exception as error:
            reason = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
            message = _.later("The game “{game}” is left out of the book: {reason}")
            warnings.warn(message(game=game.id, reason=reason), stacklevel=2)
    return tuple(sound)


def edition_games() -> list[Game]:
    """Those of them that a GM's edition keeps."""
    return [game for game in published_games() if game.id in EDITION.games or not EDITION.games]


def check_files(game: Game) -> None:
    """Reads all that a game's pages are made from, without running a chapter."""
    from threefronts.widgets.guide import guide_for

    if game.id in _OTHER_PARTS:
        raise InputError(_("Another part of the book has this name."))
    rulebook = rulebook_for(game.id)
    rulebook.read_all()
    for name in {*sample_names(game.id), *library_encounters(game.id), guide_for(game.id).default_sample}:
        sample(game.id, name)
    for shelf in ("character", "opponent"):
        library_combatants(game.id, shelf)
    for chapter in rulebook.chapters:
        _check_chapter(game, chapter)


def _check_chapter(game: Game, chapter: str) -> None:
    rulebook, path = rulebook_for(game.id), package_folder(game.book) / f"{chapter}.ipynb"
    with located(str(path)):
        if not path.is_file():
            raise InputError(_("contents.toml lists this chapter, but there is no such file."))
        if chapter in rulebook.tools:
            raise InputError(_("One of the game's tool pages has this name. Rename the chapter."))
    prose = [cell["source"] for cell in notebook_at(path)["cells"] if cell["cell_type"] == "markdown"]
    blocks = (block for source in prose for block in source.strip().split("\n\n"))
    with located(str(path)):
        placed = {rule_by_id(anchor[1]) for anchor in map(RULE_ANCHOR.search, blocks) if anchor}
        for rule in rulebook.rules:
            if rule.chapter == chapter and rule not in placed:
                message = _.later("No heading ends in {anchor}, with a blank line after it.")
                raise InputError(message(anchor=f'<a id="{rule.id}"></a>'))


def notebook_at(path: Path, saved: str = "") -> dict[str, Any]:
    """With each cell's source as one string. `saved` is the file's text, if that has been read."""
    try:
        notebook: dict[str, Any] = json.loads(saved or path.read_text("utf-8"))
        for cell in notebook["cells"]:
            cell["cell_type"], cell["metadata"]
            cell["source"] = "".join(cell["source"])
    except (ValueError, LookupError, TypeError):
        with located(str(path)):
            raise InputError(_("This is not a Jupyter notebook.")) from None
    return notebook
