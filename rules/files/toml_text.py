"""TOML parsed within bounds, with a hint for the slips that a keyboard or a word processor makes."""

import re
import tomllib
from typing import Any

from threefronts.rules.core.errors import InputError
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

_MOST_BESIDES_TEXT = 500_000
_KEY_AND_TEXT = re.compile(r'^\w+ = "(?:[^"\\\n]|\\.)*+"\r?$', re.MULTILINE)
# The parser's time and memory grow with the square of the number of parts in a dotted key.
_ENDLESS_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){64}""", re.ASCII
)
_LOOK_ALIKE = re.compile("[\u00a0\u3000“”＂＝［］]")


def parse_toml(data: bytes) -> dict[str, Any]:
    try:
        text = data.decode("utf-8-sig")
        _check_bounds(text)
        return tomllib.loads(text)
    except UnicodeDecodeError:
        raise InputError(_("A TOML file must be saved as UTF-8.")) from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        problem = _("This is not valid TOML: {reason}.", reason=error)
        line = re.search(r"at line (\d+)", str(error))
        if line and _LOOK_ALIKE.search(text.split("\n")[int(line[1]) - 1]):
            problem += " " + _(
                "That line has a special space, a curly quote or a full-width sign. Retype it."
            )
        raise InputError(problem) from None


def _check_bounds(text: str) -> None:
    # Notes may hold anything. A line that looks like one is one, unless a literal string may be open.
    rest = _KEY_AND_TEXT.sub("", text)
    rest = text if "'''" in rest else rest
    if len(rest) > _MOST_BESIDES_TEXT:
        raise InputError(_("The file is over the limit of {size} MB.", size=_MOST_BESIDES_TEXT / 1e6))
    if endless := _ENDLESS_KEY.search(rest):
        line = rest.count("\n", 0, endless.start()) + 1
        raise InputError(_("Line {number} has too long a chain of dotted words.", number=line))
