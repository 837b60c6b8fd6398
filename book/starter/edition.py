"""The edition that a GM starts from, in their language: one house rule, and an encounter that uses it."""

import json
from pathlib import Path

from threefronts.book.contents import STARTER
from threefronts.book.house import SETTINGS
from threefronts.book.notebooks import read_notebook
from threefronts.rules import export, sample
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.language import Catalog, speaking

_ = Catalog(__name__)

_NOTEBOOK = f"{STARTER.address}.ipynb"
_PICTURE = "second-wind.svg"
_ENCOUNTER = "encounters/friday.toml"


def starter_files(language: str) -> dict[str, bytes]:
    """By their paths in the GM's folder."""
    notebook = json.dumps(read_notebook(STARTER, language), ensure_ascii=False, indent=1)
    with speaking(language):
        return {
            _NOTEBOOK: f"{notebook}\n".encode(),
            f"{STARTER.folder}/{_PICTURE}": Path(__file__).with_name(_PICTURE).read_bytes(),
            _ENCOUNTER: _encounter(),
            SETTINGS: _settings().encode(),
        }


def _encounter() -> bytes:
    document, name = write_document(sample("occult", "duel")), _("Second wind")
    healing = {"when": "half_hp", "does": "heal", "amount": "max_hp/4"}
    document["title"] = _("A duel with a second wind")
    document["skill"] = [{"name": name, "uses": 1, "use": "automatic", "effects": [healing]}]
    document["combatant"][0]["skills"] = [name]
    return export(read_document(document), "toml").content


def _settings() -> str:
    title = _("The Friday Table")
    sections = [
        (
            _("Your own edition of the book. Only what this file lists is published, with either of these:"),
            "#   threefronts serve --book FOLDER\n#   threefronts build OUT --book FOLDER",
        ),
        (_("The name at the top of every page."), f'# title = "{title}"'),
        (
            _("Your notebooks, in order. Readers see their code, and the files that they show or link to."),
            f'notebooks = ["{_NOTEBOOK}"]',
        ),
        (
            _("Encounter files for the fight table and the prep desk. Readers see every stat in them."),
            f'encounters = ["{_ENCOUNTER}"]',
        ),
        (
            _("The book's chapters that you have edited. Each takes the original's place, marked as yours."),
            '# chapters = ["occult/damage.ipynb"]',
        ),
        (
            _("The games and languages to keep, if not all."),
            '# games = ["occult", "grail"]\n# languages = ["en", "ja", "ko"]',
        ),
        (
            _("Your rulings, which every widget follows: a table for each game, as in an encounter file."),
            '# [rulings.grail]\n# turn_rounding = "down"',
        ),
    ]
    return "\n".join(f"# {comment}\n{lines}\n" for comment, lines in sections)
