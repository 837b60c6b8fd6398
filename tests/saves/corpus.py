"""The stored files, as plain data."""

import gzip
import json
from pathlib import Path

RELEASE = Path(__file__).parent / "9103d1f"

FIGHTS = [
    json.loads(line) for line in gzip.decompress((RELEASE / "fights.jsonl.gz").read_bytes()).splitlines()
]
