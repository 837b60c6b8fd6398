"""Names of characters and skills, and what a skill does, in the reader's language."""

from collections.abc import Iterable, Iterator

from markupsafe import Markup

from threefronts.rules.language import Catalog, comma
from threefronts.rules.occult.moves import Attack
from threefronts.rules.occult.roster import OccultEncounter
from threefronts.rules.occult.skill import AGAINST, DEFENSES, EFFECTS, Skill
from threefronts.rules.occult.statuses import STATUSES
from threefronts.widgets.kit.controls import data_table
from threefronts.widgets.kit.markup import Child, join, signed, tag

_ = Catalog(__name__)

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


def describe(skill: Skill) -> str:
    return "\N{NO-BREAK SPACE}· ".join([str(EFFECTS[skill.effect].label), *_traits(skill), *_price(skill)])


def skill_label(encounter: OccultEncounter, skill: Skill, name: Child = None) -> Markup:
    """For a button: the name, over what the skill does."""
    return join(name or skill_name(encounter, skill), tag("small.tf-occult-detail", describe(skill)))


def skill_table(encounter: OccultEncounter, *roles: str) -> Markup:
    """The built-in skills that play these roles."""
    rows = [
        (skill_name(encounter, skill), tag("span.tf-occult-cell", describe(skill)))
        for skill in encounter.built_in_skills
        if skill.role in roles
    ]
    return data_table(_("Sample skills"), [_("Sample skill"), _("What it does")], rows)


def _traits(skill: Skill) -> Iterator[str]:
    if not skill.name:
        yield _("the book's ruling")
    if skill.dice:
        yield _("damage +{dice}", dice=skill.dice) if skill.effect == "modifier" else str(skill.dice)
    if skill.check:
        yield _("check {bonus}", bonus=signed(skill.check))
    if skill.amount and skill.effect == "guard":
        yield _("reduction +{amount}", amount=skill.amount)
    elif skill.amount:
        yield signed(-skill.amount if skill.effect == "discount" else skill.amount)
    if skill.status:
        yield str(STATUSES[skill.status].label)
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


def _price(skill: Skill) -> Iterator[str]:
    if skill.item:
        yield _("item ×{count}", count=skill.limit)
    elif skill.limit:
        yield _.plural("{count} use", "{count} uses", skill.limit)
    if skill.cost:
        yield _("{cost} essence", cost=skill.cost)
