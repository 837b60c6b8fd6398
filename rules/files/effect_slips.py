"""Words of a file that are allowed, but that look like slips and would count for nothing."""

from collections.abc import Iterator

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.keys import nearest_to_a_slip
from threefronts.rules.core.registry import game_of
from threefronts.rules.effects.validation import Names, unknown_words
from threefronts.rules.files.report import Remarks, quoted, with_guess
from threefronts.rules.language import LANGUAGES, Catalog

_ = Catalog(__name__)

_NO_TAG = _.later("Skills ask for these, but no tag or status here is called so: {items}.")
_UNSPENT = _.later("No skill spends these counters: {items}.")


def remark_on_effects(encounter: AnyEncounter, remarks: Remarks) -> None:
    if vocabulary := getattr(game_of(encounter).skill_type, "vocabulary", None):
        names = Names(encounter, vocabulary)
        for sentence, slips in ((_NO_TAG, _of_tags(names)), (_UNSPENT, _of_counters(names))):
            for typed, meant in slips:
                remarks.add(sentence, with_guess(quoted(typed), meant))


def _of_tags(names: Names) -> Iterator[tuple[str, str]]:
    """Any other unknown word may be meant for another fight."""
    encounter, labels = names.encounter, names.vocabulary.labels
    unknown = dict.fromkeys(word for one in encounter.own_skills for word in unknown_words(encounter, one))
    if not unknown:
        return
    known = sorted(names.askable)
    known += [labels[word].in_language(code) for word in known if word in labels for code in LANGUAGES]
    yield from ((typed, near) for typed in unknown if (near := nearest_to_a_slip(typed, known)))


def _of_counters(names: Names) -> Iterator[tuple[str, str]]:
    """Where someone lists a counter that nothing uses, and not the one that their skills are paid in."""
    encounter, vocabulary = names.encounter, names.vocabulary
    used = {*vocabulary.counters, *(skill.currency for skill in encounter.own_skills)}
    effects = (effect for skill in encounter.own_skills for effect in skill.effects)
    used |= {name.word for effect in effects for amount in effect.amounts for name in amount.names}
    for sheet, skills in zip(encounter.combatants, encounter.skills, strict=True):
        listed = {vocabulary.canonical(typed): typed for typed, _count in sheet.counters.items}
        spent = (skill.currency for skill in skills if skill.cost and skill.currency in names.counters)
        if lacking := next((word for word in spent if word not in listed), ""):
            meant = str(vocabulary.labels.get(lacking, names.counters[lacking]))
            yield from ((typed, meant) for word, typed in listed.items() if word not in used)
