"""Encounters from files."""

import tomllib
from pathlib import Path

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import located
from threefronts.rules.files.document import read_document


def load_encounter(path: str | Path) -> AnyEncounter:
    with located(str(path)):
        return read_document(tomllib.loads(Path(path).read_text("utf-8-sig")))
