"""Skills that are written out in a chapter, as they would be in an encounter file."""

from markupsafe import Markup

from threefronts.rules.cards.roster import CardsEncounter
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.files.toml_text import parse_toml
from threefronts.widgets.effects.words import wording_for
from threefronts.widgets.kit.markup import tag


def taught(encounter: CardsEncounter, who: str, text: str) -> CardsEncounter:
    """With the `[[skill]]` and `[[status]]` tables of some TOML. One fighter has only those skills."""
    written = read_document(write_document(encounter) | parse_toml(text.encode()))
    return written.with_combatant(who, skills=[s.name for s in written.own_skills if not s.is_status])


def in_words(encounter: CardsEncounter) -> Markup:
    """What the book makes of an encounter's own skills."""
    wording = wording_for(encounter)
    return tag(
        "ul",
        [tag("li", tag("b", s.name), " · ", " ".join(wording.sentences(s))) for s in encounter.own_skills],
    )
