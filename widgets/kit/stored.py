"""Reading what a browser has kept, which may be anything."""

import json
from contextlib import suppress
from typing import Any


def table_in(text: str) -> dict[str, Any]:
    """Empty unless the text is a JSON object."""
    with suppress(ValueError, RecursionError):
        if isinstance(table := json.loads(text), dict):
            return table
    return {}
