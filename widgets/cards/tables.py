"""Small tables and pictures for the chapters and the exercises."""

from collections.abc import Iterable
from dataclasses import asdict

from markupsafe import Markup

from threefronts.rules import sample
from threefronts.rules.cards.combatant import KINDS
from threefronts.rules.cards.deck import card_value
from threefronts.rules.cards.formulas import ATTACKS, BONUS_BANDS, DEFENSES, stat_bonus
from threefronts.rules.cards.hate import prey_of
from threefronts.rules.cards.roster import CardsEncounter
from threefronts.rules.cards.scene import Scene
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.vocabulary import ATTACK_TYPES
from threefronts.rules.core.formula import Formula
from threefronts.rules.language import Catalog, Phrase
from threefronts.widgets.cards.log import named, why_prey
from threefronts.widgets.cards.playing_cards import pair_chips, playing_card
from threefronts.widgets.cards.words import describe_skill, skill_suit
from threefronts.widgets.kit.controls import data_table
from threefronts.widgets.kit.markup import Child, rich, tag
from threefronts.widgets.narration import narrate
from threefronts.widgets.reference.quick import entries

_ = Catalog(__name__)

_ROUTINE = {"deal", "take", "turn", "bid", "together", "wait"}
_HEADINGS = {
    "physical": (_.later("Physical attack"), _.later("Physical defense")),
    "magic": (_.later("Magic attack"), _.later("Magic defense")),
}


def story(scene: Scene) -> Markup:
    """A scene's log without the dealing and bidding."""
    return narrate(scene, *{event.kind for event in scene.events} - _ROUTINE)


def show_clash(scene: Scene) -> Markup:
    """The cards and the sums of the latest attack."""
    cards = tag("span.tf-cards-duo", map(playing_card, scene.state.showing.values()))
    sums = next(event.sums for event in reversed(scene.events) if event.kind == "clash")
    return tag(".tf-cards-clash", cards, tag(".tf-working", sums))


def targets(state: CardsState) -> Markup:
    """Whom each monster attacks next, and why."""

    def reason(who: int) -> Child:
        name = named(state.encounter, who)
        if not state.roster[who].follows_hate:
            return rich(_("{who} does not follow hate, so the GM picks its target."), who=name)
        if prey := prey_of(state, who):
            return why_prey(state.encounter, who, **asdict(prey))
        return rich(_("{who} can reach nobody, and steps forward if it can."), who=name)

    return tag("ul.tf-log", (tag("li", reason(who)) for who in state.layout.sides["enemy"]))


def formula_rows() -> Iterable[tuple[Phrase, tuple[Formula, Formula]]]:
    for name in ATTACK_TYPES:
        yield from zip(_HEADINGS[name], (ATTACKS[name], DEFENSES[name]), strict=True)


def suit_table() -> Markup:
    rows = ([title, *(formula.label for formula in pair)] for title, pair in formula_rows())
    return data_table(_("The formula for each suit"), ["", pair_chips(0), pair_chips(1)], rows)


def bonus_table() -> Markup:
    rows = (
        [f"{low}–{high}", str(step), f"{stat_bonus(low)}–{stat_bonus(high)}"]
        for low, high, step in BONUS_BANDS
    )
    return data_table(_("Stat bonuses"), [_("Stat"), _("Points for each +1"), _("Bonus")], rows)


def formula_list() -> Markup:
    """All eight, each after its suits."""
    groups = (
        tag(
            "div",
            tag("p.tf-label", title),
            (
                tag(".tf-cards-sum", tag("span", pair_chips(n)), Markup(f.typeset()))
                for n, f in enumerate(pair)
            ),
        )
        for title, pair in formula_rows()
    )
    return tag(".tf-cards-formulas", groups)


def value_table(values: str = "game") -> Markup:
    header = ["", "J", "Q", "K", "A", _("A against J, Q or K")]
    rows: Iterable[list[Child]] = (
        [
            label,
            *(card_value(f"{rank}♠", kind, None, values) for rank in "JQKA"),
            card_value("A♠", kind, "K♥", values),
        ]
        for kind, label in KINDS.items()
    )
    return data_table(_("Card values"), header, rows)


def skill_table(*names: str) -> Markup:
    """Built-in skills by name. With none named, all that are the game's own."""
    encounter = sample("cards", "drill")
    skills = [*map(encounter.skill, names)] or [skill for skill in encounter.built_in_skills if skill.credit]
    return entries(
        [
            (
                [encounter.skill_label(skill.name), " ", tag("span.tf-hint", skill_suit(skill))],
                describe_skill(encounter, skill),
            )
            for skill in skills
        ]
    )


def stat_line(encounter: CardsEncounter, who: int, formulas: Iterable[Formula]) -> Markup:
    """A fighter's figures for some formulas."""
    one = encounter.combatants[who]
    terms = {term: label for formula in formulas for term, label in formula.terms.items() if term != "card"}
    figures = (tag("span", label, " ", tag("b", getattr(one, term))) for term, label in terms.items())
    return tag("p.tf-cards-stats", named(encounter, who), tag("span", KINDS[one.counts_as]), figures)
