"""Cells that are written once for all games: those of `book/tools`, and any tagged `each-game`.

Their placeholders are `{game}`, the game's id; `{title}`, its name; and the keys of its `tools.toml`.
A cell tagged `if-X` or `unless-X`, and a line that ends in `<!-- if X -->` or `<!-- unless X -->`,
shows only for a game that has, or lacks, X: one of those keys, or of the features below.
Each line of a paragraph is translated by itself.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from threefronts.rules.core.game import Game, sample_data
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.packages import is_plug_in
from threefronts.rules.language import fill, package_folder, speaking
from threefronts.rules.samples import sample_names
from threefronts.widgets.rulebook import rulebook_for

EACH_GAME = "each-game"

_LINE = re.compile(r"(?m)^(#+ |)(.+?)(?: <!-- ((?:if|unless) \w+) -->)?$")

Cell = dict[str, Any]


@cache
def _features(game: Game) -> set[str]:
    rulebook, folder = rulebook_for(game.id), package_folder(game.book)
    features = {
        "odds": game.attacks,
        "odds_chapter": game.attacks and "odds" in rulebook.chapters,
        "previews": game.preview is not Game.preview,
        "pieces": game.token,
        "library": sample_data(game, "library").get("opponent"),
        "exercises": any(b"Quiz(" in (folder / f"{name}.ipynb").read_bytes() for name in rulebook.chapters),
        "rulings": rulebook.rulings,
        "changeable": keys_of(game.rulings_type),
        "terms": rulebook.terms,
        "gaps": rulebook.not_covered,
        "plug_in": is_plug_in(game),
    }
    return {name for name, value in (features | rulebook.particulars).items() if value}


def _holds(condition: str, game: Game) -> bool:
    word, feature = re.split("[ -]", condition)
    return (feature in _features(game)) == (word == "if")


def sentences(source: str) -> Iterator[str]:
    """A markdown cell's units of translation."""
    return (text for _marks, text, _condition in _LINE.findall(source))


def for_game(cell: Cell, game: Game, language: str, translate: Callable[[str], str]) -> Iterator[Cell]:
    """The cell as it is for one game, unless that game leaves it out."""
    tags = cell["metadata"].get("tags", [])
    conditions = [tag for tag in tags if tag.startswith(("if-", "unless-"))]
    if not all(_holds(condition, game) for condition in conditions):
        return
    values = {"game": game.id, "name": game.name, "title": game.name}
    values |= {"example_sample": next(iter(sample_names(game.id)), "")} | rulebook_for(game.id).particulars

    def paragraph(block: str) -> str:
        lines = (
            marks + fill(translate(text), values)
            for marks, text, condition in _LINE.findall(block)
            if not condition or _holds(condition, game)
        )
        return ("" if language == "ja" else " ").join(lines)

    with speaking(language):
        if cell["cell_type"] == "markdown":
            source = "\n\n".join(filter(None, map(paragraph, cell["source"].split("\n\n"))))
        else:
            source = fill(cell["source"], values)
    kept = [tag for tag in tags if tag not in (*conditions, EACH_GAME)]
    yield cell | {
        "id": f"{cell['id']}-{game.id}",
        "metadata": {"tags": kept} if kept else {},
        "source": source,
    }
