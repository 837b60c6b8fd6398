"""A TOML file that comes with a game or the book."""

import tomllib
from pathlib import Path
from typing import Any

from threefronts.rules.core.errors import InputError, located
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def read_toml(path: Path) -> dict[str, Any]:
    """Empty if there is no such file."""
    try:
        return tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    except ValueError as error:
        with located(str(path)):
            raise InputError(_("This is not TOML saved as UTF-8: {reason}", reason=error)) from None
