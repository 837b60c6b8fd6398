"""What a reader is told about a file: who was loaded, and all that was not taken just as it was typed."""

import sys
import warnings
from typing import NamedTuple

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.kinds import shown
from threefronts.rules.core.players import group_label
from threefronts.rules.files.grids import Line
from threefronts.rules.language import Catalog, Phrase, comma

_ = Catalog(__name__)

_MOST_NAMES = 12
_LONGEST_QUOTE = 100

HIDDEN = _.later("Set aside, as hidden: {items}.")
NUMBERING = _.later("Numbering is set aside: {items}.")
NO_HEADING = _.later("Set aside, as having no heading: {items}.")


class Report(NamedTuple):
    file: str
    loaded: str
    """A sentence that says who was loaded."""
    remarks: tuple[str, ...]
    """A sentence for each kind of thing that was set aside, kept as a note or interpreted."""
    unsided: tuple[str, ...] = ()
    """The names of those whose side the file does not tell."""

    def __str__(self) -> str:
        return "\n  ".join([f"{self.file}: {self.loaded}", *self.remarks])


class SeveralGamesError(InputError):
    """A sheet suits several. A caller that has a way to name one adds that advice."""


class LoadWarning(UserWarning):
    """A report with remarks, for a program that did not ask for it."""


def warn(report: Report) -> None:
    if report.remarks:
        warnings.warn(str(report), LoadWarning, stacklevel=4)


def tell(report: Report) -> None:
    """For a command, whose standard output must stay clean."""
    if report.remarks:
        print(report, file=sys.stderr)


class Remarks:
    """Gathers things of one kind into one sentence, whose `{items}` lists them."""

    def __init__(self, *, is_side_given: bool = False) -> None:
        self.is_side_given = is_side_given
        """Whether the GM has said whose those are whom the sheet leaves without a side."""
        self._items: dict[Phrase, dict[str, None]] = {}
        self.unsided: list[str] = []

    def add(self, sentence: Phrase, item: str) -> None:
        self._items.setdefault(sentence, {})[item] = None

    def sentences(self, only: Phrase | None = None) -> tuple[str, ...]:
        wanted = (sentence for sentence in self._items if only in (None, sentence))
        return tuple(sentence(items=comma().join(self._items[sentence])) for sentence in wanted)


def detailed(name: object, detail: object) -> str:
    return _("{name} ({detail})", name=name, detail=detail)


def with_guess(name: str, meant: str) -> str:
    return detailed(name, _("did you mean “{word}”?", word=meant))


def quoted(text: str) -> str:
    return _("“{text}”", text=" ".join(text.split()))


def quoted_line(line: Line) -> str:
    return quoted(shown(", ".join(cell.text for cell in line.own.values()), _LONGEST_QUOTE))


def who_is_in(encounter: AnyEncounter) -> str:
    groups: dict[str, list[str]] = {}
    for combatant in encounter.combatants:
        groups.setdefault(group_label(encounter, getattr(combatant, encounter.group_key)), []).append(
            combatant.name
        )
    listed = (detailed(group, _some(names)) for group, names in groups.items())
    size = len(encounter.combatants)
    sentence = _.plural(
        "Loaded {count} combatant: {who}.",
        "Loaded {count} combatants: {who}.",
        size,
        who=comma().join(listed),
    )
    if not (skills := [skill.name for skill in encounter.own_skills]):
        return sentence if size else _("Loaded an encounter with nobody in it.")
    own = _("Its own skills and statuses: {names}.", names=_some(skills))
    return f"{sentence} {own}" if size else own


def _some(names: list[str]) -> str:
    return comma().join(names[:_MOST_NAMES]) + "…" * (len(names) > _MOST_NAMES)
