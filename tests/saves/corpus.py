"""The stored files, as plain data."""

import gzip
import json
from pathlib import Path

RELEASE = Path(__file__).parent / "9103d1f"

FIGHTS = list(map(json.loads, gzip.decompress((RELEASE / "fights.jsonl.gz").read_bytes()).splitlines()))
BROWSER = json.loads((RELEASE / "browser.json").read_bytes())
LINKS = json.loads((RELEASE / "links.json").read_bytes())
ENCOUNTERS = json.loads((RELEASE / "encounters.json").read_bytes())


def storage(page, prefix=""):
    """The local and session storage that a page finds, with `prefix` in place of a root site's."""
    return [
        {prefix + key.removeprefix("threefronts."): value for key, value in kept.items()}
        for kept in (BROWSER["local"], BROWSER["tabs"][page["tab"]])
    ]
