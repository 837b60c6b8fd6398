"""Words that a caller picks from a list."""

from collections.abc import Collection

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import suggestion
from threefronts.rules.core.kinds import shown
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def one_of(word: str, known: Collection[str]) -> str:
    if word not in known:
        raise InputError(
            _("“{word}” is not a choice here. {hint}", word=shown(word), hint=suggestion(word, known))
        )
    return word
