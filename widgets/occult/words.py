"""Names of characters and skills, and what a skill does, in the reader's language."""

from collections.abc import Iterable, Iterator

from markupsafe import Markup

from threefronts.rules.core.kinds import shown
from threefronts.rules.effects.amount import Amount
from threefronts.rules.effects.effect import Effect
from threefronts.rules.effects.playbook import status_named
from threefronts.rules.effects.wording import Wording
from threefronts.rules.language import Catalog, comma
from threefronts.rules.occult.moves import Attack
from threefronts.rules.occult.roster import OccultEncounter
from threefronts.rules.occult.skill import EFFECTS, Skill
from threefronts.rules.occult.statuses import label_of
from threefronts.rules.occult.vocabulary import AGAINST, DEFENSES, ESSENCE
from threefronts.widgets.effects.words import wording_for
from threefronts.widgets.kit.controls import data_table
from threefronts.widgets.kit.markup import Child, join, signed, tag

_ = Catalog(__name__)

_LONGEST_TEXT = 80
_COUNTS = {
    "hits": _.later("{count} hits"),
    "targets": _.later("up to {count} targets"),
    "range": _.later("range +{more}"),
}
PHASES = {"initiative": _.later("Initiative"), "battle": _.later("Battle"), "end": _.later("End")}


def listed(items: Iterable[Child], between: str = "") -> Markup:
    return tag("span", ([index > 0 and (between or comma()), item] for index, item in enumerate(items)))


def name_of(encounter: OccultEncounter, who: int) -> Markup:
    sheet = encounter.combatants[who]
    return tag("b.tf-occult-name", sheet.name, class_=f"tf-{sheet.side}")


def names_of(encounter: OccultEncounter, group: Iterable[int]) -> Markup:
    return listed(name_of(encounter, who) for who in group)


def spoken(encounter: OccultEncounter, verb: str, name: str) -> str:
    """The name of a skill or a basic attack, from the words of the move that declares it."""
    if verb == Attack.verb:
        return _("Weapon attack") if name == "physical" else _("Basic curse")
    return encounter.skill_label(name)


def skill_name(encounter: OccultEncounter, skill: Skill) -> str:
    return spoken(encounter, skill.move.verb, skill.name or skill.effect)


def together(names: Iterable[str]) -> Markup:
    return listed((tag("i", name) for name in names), " + ")


def skill_names(encounter: OccultEncounter, skills: Iterable[Skill]) -> Markup:
    return together(skill_name(encounter, skill) for skill in skills)


def describe(encounter: OccultEncounter, skill: Skill) -> str:
    wording = wording_for(encounter)
    short = [str(EFFECTS[skill.form].label), *_traits(wording, skill)] if skill.form else []
    long = [_effect(wording, effect) for effect in skill.effects]
    told = [*short, *long] or [shown(wording.text(skill), _LONGEST_TEXT)]
    return "\N{NO-BREAK SPACE}· ".join(
        filter(None, [*told, *map(wording.word, skill.tags), *_price(wording, skill)])
    )


def _effect(wording: Wording, effect: Effect) -> str:
    """Where it is on offer, the time to declare it goes without saying."""
    is_plain = wording.vocabulary.moments[effect.when].is_declaring and not effect.only_if
    amount = effect.amount
    if is_plain and effect.is_direct and amount and not amount.atoms and effect.does in _COUNTS:
        more = amount.result([])
        if more > 0:
            return _COUNTS[effect.does](count=more + 1, more=more)
    return wording.deed(effect) if is_plain else wording.sentence(effect).rstrip(".。")


def skill_label(encounter: OccultEncounter, skill: Skill, name: Child = None) -> Markup:
    """For a button: the name, over what the skill does."""
    return join(
        name or skill_name(encounter, skill), tag("small.tf-occult-detail", describe(encounter, skill))
    )


def skill_table(encounter: OccultEncounter, *roles: str, with_effects: bool = False) -> Markup:
    """The sample skills of the combat page's kinds that play these roles; or else all the others."""

    def is_listed(skill: Skill) -> bool:
        is_plain = skill.form and not (skill.effects or skill.tags or skill.gear or skill.paid_in)
        return not (is_plain or skill.credit) if with_effects else bool(is_plain) and skill.role in roles

    rows = [
        (skill_name(encounter, skill), tag("span.tf-occult-cell", describe(encounter, skill)))
        for skill in filter(is_listed, encounter.built_in_skills)
    ]
    return data_table(_("Sample skills"), [_("Sample skill"), _("What it does")], rows)


def _traits(wording: Wording, skill: Skill) -> Iterator[str]:
    if not skill.name:
        yield _("the book's ruling")
    if skill.dice:
        dice = wording.amount(skill.dice) if isinstance(skill.dice, Amount) else str(skill.dice)
        yield _("damage +{dice}", dice=dice) if skill.effect == "modifier" else dice
    if skill.check:
        yield _("check {bonus}", bonus=signed(skill.check))
    if skill.amount and skill.effect == "guard":
        yield _("reduction +{amount}", amount=skill.amount)
    elif skill.amount:
        yield signed(-skill.amount if skill.effect == "discount" else skill.amount)
    if skill.status:
        yield label_of(wording.encounter, status_named(wording.encounter, skill.status))
    if skill.defense:
        yield _("defended with: {stat}", stat=DEFENSES[skill.defense])
    if skill.against != "attack":
        yield _("answers: {what}", what=AGAINST[skill.against])
    flags = (
        (skill.everyone, _("whole side")),
        (skill.direct, _("deals actual damage")),
        (skill.sure, _("no check")),
        (skill.leaks, _("statuses still land")),
        (skill.end_only, _("end phase only")),
    )
    yield from (text for applies, text in flags if applies)


def _price(wording: Wording, skill: Skill) -> Iterator[str]:
    if skill.is_status:
        yield _("a status, {duration}", duration=wording.duration(skill.lasts, skill.until))
    if skill.is_gear:
        yield _("gear")
    if skill.item and not skill.is_gear:
        yield _("item ×{count}", count=skill.limit)
    elif skill.limit:
        yield _.plural("{count} use", "{count} uses", skill.limit)
    if skill.cost and skill.currency == ESSENCE:
        yield _("{cost} essence", cost=skill.cost)
    elif skill.cost:
        yield wording.cost(skill.cost, skill.paid_in)
