"""The site's own ranking, run by Node, and questions that are labelled with the rules that answer them."""

import json
import subprocess
import tomllib
from pathlib import Path

from threefronts.book.contents import BOOK

HELD_OUT = Path(__file__).parent.parent / "data" / "held-out-questions.toml"


def ranked(index, queries):
    """The ids found in `index`, a parsed `search.json`, for each (text, open folder)."""
    script = (BOOK / "site" / "assets" / "ranking.js").read_text("utf-8")
    given = json.dumps({"script": script, "index": index, "queries": list(queries)})
    command = ["node", Path(__file__).with_name("rank.mjs")]
    return json.loads(subprocess.check_output(command, input=given, encoding="utf-8"))


def labelled_questions(path):
    """Each has the open page's `game` and `language`, its `text`, and the `rules` that would be right."""
    return tomllib.loads(Path(path).read_text("utf-8"))["question"]


def share_within(places, answered):
    """Of (question, ids found) pairs, the percentage with a right rule in the first `places`."""
    return 100 * sum(not set(found[:places]).isdisjoint(q["rules"]) for q, found in answered) / len(answered)
