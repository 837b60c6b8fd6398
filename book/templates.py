"""The notebooks of `book/tools`, which are written once for all games.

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
from threefronts.rules.language import fill, speaking
from threefronts.rules.samples import sample_names
from threefronts.widgets.rulebook import rulebook_for

_LINE = re.compile(r"(?m)^(#+ |)(.+?)(?: <!-- ((?:if|unless) \w+) -->)?$")

Cell = dict[str, Any]


@cache
def _features(game: Game) -> set[str]:
    rulebook = rulebook_for(game.id)
    features = {
        "odds": game.attacks,
        "odds_chapter": game.attacks and "odds" in rulebook.chapters,
        "skills_chapter": "own-skills" in rulebook.chapters,
        "previews": game.preview is not Game.preview,
        "pieces": game.token,
        "effects": game.arena,
        "library": sample_data(game, "library").get("opponent"),
        "rulings": rulebook.rulings,
        "changeable": keys_of(game.rulings_type),
        "gaps": rulebook.not_covered,
    }
    return {name for name, value in (features | rulebook.particulars).items() if value}


def _holds(condition: str, game: Game) -> bool:
    word, feature = re.split("[ -]", condition)
    has = _has_exercises(game) if feature == "exercises" else feature in _features(game)
    return has == (word == "if")


def _has_exercises(game: Game) -> bool:
    """Asked apart from the other features, so that the server need not import a game's widgets."""
    from threefronts.widgets.guide import guide_for

    return bool(guide_for(game.id).exercises())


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
    kept = [tag for tag in tags if tag not in conditions]
    yield cell | {
        "id": f"{cell['id']}-{game.id}",
        "metadata": {"tags": kept} if kept else {},
        "source": source,
    }
