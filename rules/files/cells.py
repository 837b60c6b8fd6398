"""What any key makes of a cell, in whichever table it stands."""

from contextlib import suppress

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import Key
from threefronts.rules.core.kinds import Flag, Kind, Names, Parsed, Text, shown
from threefronts.rules.files.grids import Cell
from threefronts.rules.files.spellings import (
    is_dash,
    is_ditto,
    is_error,
    is_nobody,
    is_nothing,
    proper_value,
)
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def is_left_blank(key: Key, cell: Cell, *, nobody_too: bool = True) -> bool:
    """With `nobody_too`, so is a name that only says that there is none, such as "solo"."""
    kind, text = key.kind, cell.text
    if cell.origin == "literal":
        return False
    if isinstance(kind, Text | Names):
        return is_dash(text) if key.required else is_nobody(text) if nobody_too else is_nothing(text)
    with suppress(InputError):
        if isinstance(kind, Flag) and not kind.read(text):
            return False
    return is_nothing(text)


def plain_value(kind: Kind, text: str) -> str:
    """As a TOML file would give it. In a cell, a line break can stand for a comma."""
    if isinstance(kind, Names | Parsed):
        return ", ".join(filter(None, (line.strip(" ,，、") for line in text.splitlines())))
    return proper_value(kind, text)


def check_is_as_typed(cell: Cell) -> None:
    """Refuse what a spreadsheet has put in the place of the GM's value."""
    if cell.origin == "date":
        message = _.later(
            "The spreadsheet has made a date of this: {value}. Format the cell as text, and retype it."
        )
    elif cell.origin == "uncalculated":
        message = _.later("“{value}” has never been calculated. Open the file in a spreadsheet, and save it.")
    elif cell.origin != "literal" and is_error(cell.text):
        message = _.later("The formula here has failed, with “{value}”.")
    elif cell.origin != "literal" and is_ditto(cell.text):
        message = _.later("“{value}” has nothing above it to repeat.")
    else:
        return
    raise InputError(message(value=shown(cell.text)))
