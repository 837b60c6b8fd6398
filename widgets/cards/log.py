"""Each event of a fight, in a sentence."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from threefronts.rules.cards.deck import JOKER
from threefronts.rules.cards.manifest import GAME
from threefronts.rules.cards.roster import CardsEncounter
from threefronts.rules.core.formula import Worked
from threefronts.rules.core.table import Event
from threefronts.rules.language import Catalog, Phrase, comma
from threefronts.widgets.cards.board import holder_name
from threefronts.widgets.cards.playing_cards import card_chip, card_chips
from threefronts.widgets.effects.words import wording_for
from threefronts.widgets.guide import Log
from threefronts.widgets.kit.markup import Child, rich, tag

_ = Catalog(__name__)

_PEOPLE = ("who", "target", "ally", "toward", "source")

_SENTENCES: dict[str, tuple[Phrase, str]] = {
    "turn": (_.later("Turn {number}"), "heading"),
    "reshuffle": (_.later("The discards are shuffled back into the deck."), "plain"),
    "only-jokers": (_.later("{holder} holds only jokers, and bids from the deck."), "plain"),
    "together": (_.later("Acting at the same moment, on {number}: {group}."), "plain"),
    "flee": (_.later("{who} turns to flee, and lays no card."), "plain"),
    "no-spell": (_.later("{who} knows no attack spell, so the spell's power is 0."), "plain"),
    "from-hand": (_.later("{who} uses {skill} to play {card} from the hand."), "plain"),
    "skill": (_.later("{who} uses {skill}."), "plain"),
    "also": (_.later("The attack carries on to {target}."), "plain"),
    "cover": (_.later("{who} steps in to take the attack for {ally}."), "good"),
    "unnoticed": (_.later("Thanks to {skill}, {who} draws no hate."), "plain"),
    "getaway": (_.later("A skill covers the escape, so the card of {who} is not halved."), "good"),
    "dropped-guard": (_.later("{who} fumbles the defense."), "miss"),
    "hurt": (_.later("{who} loses {lost} HP and has {hp} left."), "plain"),
    "down": (_.later("{who} is knocked out."), "down"),
    "too-late": (_.later("{target} is no longer standing, so {who} makes no attack."), "miss"),
    "ranks-opened": (_.later("With {who} standing, the rows are as they were before."), "plain"),
    "heal": (_.later("{who} heals {ally}, restoring {restored} HP."), "good"),
    "barrier": (_.later("{who} shields {ally} with a barrier of {size} for this turn."), "good"),
    "check": (_.later("{who} makes a check with a card worth {number}. The GM decides the result."), "plain"),
    "placed": (_.later("The GM moves {who} to row {row}, lane {lane}."), "plain"),
    "move": (_.later("{who} moves to row {row}."), "plain"),
    "early": (_.later("Thanks to {skill}, {who} goes before the others."), "good"),
    "extra-go": (_.later("{who} takes an extra go."), "good"),
    "again": (_.later("The attack hits {target} once more."), "plain"),
    "falls-short": (
        _.later("The attack of {who} falls short: the distance is {distance}, and the range only {range}."),
        "miss",
    ),
    "vanished": (_.later("{target} can no longer be targeted, so {who} makes no attack."), "miss"),
    "off-suit": (_.later("The card has the wrong suit for {skill}, so nothing comes of it."), "miss"),
    "new-card": (_.later("{who} turns {card} this time, for a total of {total}."), "plain"),
    "wait": (_.later("{who} waits."), "plain"),
}
_HATE = {
    "cards.hate-damage": _.later("{who} hates {toward} {amount} more for the wound: now {now}."),
    "cards.hate-kin": _.later("{who} hates {toward} {amount} more for hurting {source}: now {now}."),
    "cards.hate-healing": _.later("{who} hates {toward} {amount} more for healing {source}: now {now}."),
    "cards.known-skills": _.later("{who} hates {toward} {amount} more for the taunt: now {now}."),
    "cards.effects": _.later("The hate of {who} for {toward} is now {now}."),
}
_WHY = {
    "hate": _.later("{who} goes for {target}, the most hated in its reach ({hate})."),
    "deep": _.later("{who} has long range, so it goes for {target}, behind the front row."),
    "ahead": _.later("{who} goes for {target}, who is straight ahead."),
    "nearest": _.later("{who} goes for {target}, the nearest."),
}


def named(encounter: CardsEncounter, who: int) -> Markup:
    one = encounter.combatants[who]
    return tag("b.tf-cards-who", one.name, class_=f"tf-{one.side}")


def why_prey(encounter: CardsEncounter, who: int, target: int, why: str, hate: int) -> Child:
    tie = [_("Its highest hate is a tie."), " "] if hate and why != "hate" else None
    return [tie, rich(str(_WHY[why]), who=named(encounter, who), target=named(encounter, target), hate=hate)]


def tell(event: Event, encounter: CardsEncounter) -> Log:
    if event.kind == "prey":
        return Log(why_prey(encounter, **event.facts))
    if event.kind == "clash":
        log = _clash(event.sums[-1], named(encounter, event.facts["target"]))
        bonuses = _bonuses(encounter, event.facts.get("bonuses", ()))
        return replace(log, sentence=[log.sentence, " ", tag("span.tf-hint", bonuses)]) if bonuses else log
    sentence, tone = _SENTENCES.get(event.kind) or _wording(event, encounter)
    return Log(rich(str(sentence), **_words(event.facts, encounter)), tone=tone)


def _bonuses(encounter: CardsEncounter, bonuses: Iterable[tuple[str, int]]) -> str:
    source = wording_for(encounter).source
    told = comma().join(f"{source(skill)} {bonus:+}".replace(" -", " −") for skill, bonus in bonuses)
    return told and _("Included: {bonuses}.", bonuses=told)


def _words(facts: Mapping[str, Any], encounter: CardsEncounter) -> dict[str, Child]:
    """The facts as the reader sees them."""
    words = dict(facts)
    for name, value in facts.items():
        if name in _PEOPLE and value >= 0:
            words[name] = named(encounter, value)
        elif name in ("cards", "given"):
            words[name] = card_chips(value)
    if "who" in facts:
        words["holder"] = tag("b", holder_name(encounter, facts["who"]))
    if "card" in facts:
        words["card"] = card_chip(facts["card"])
    if facts.get("formula"):
        words["formula"] = GAME.formulas[facts["formula"]].label
    if "skill" in facts:
        words["skill"] = tag("i", wording_for(encounter).source(facts["skill"]))
    if "group" in facts:
        words["group"] = Markup(comma()).join(named(encounter, who) for who in facts["group"])
    return words


def _wording(event: Event, encounter: CardsEncounter) -> tuple[str | Phrase, str]:
    """The sentence and tone of an event that can be told in more than one way."""
    facts = event.facts
    match event.kind:
        case "deal" if facts["real_cards"]:
            return _("The players hold real cards. Each is entered when it is played."), "plain"
        case "deal":
            return _("The deck is shuffled and the hands are dealt."), "plain"
        case "take" if encounter.combatants[facts["who"]].side == "enemy":
            return _("The GM draws {cards}."), "plain"
        case "take":
            return _("{who} draws {cards}."), "plain"
        case "bid" if event.rule == "cards.monster-initiative":
            return _("The GM turns up {card}: all the enemies act on {number}."), "plain"
        case "bid":
            return _("{who} turns up {card} and acts on {number}."), "plain"
        case "attack" if facts["line"]:
            return _("{who} casts a line spell at {target}."), "plain"
        case "attack" if facts["type"] == "magic":
            return _("{who} attacks {target} with magic."), "plain"
        case "attack":
            return _("{who} makes a physical attack on {target}."), "plain"
        case "card" if facts["card"] < JOKER:
            return _("{who} turns {card}: {formula}."), "plain"
        case "other-card" if facts["from_hand"]:
            return _("{who} plays {card} from the hand."), "plain"
        case "card" | "other-card" if facts["card"] >= JOKER:
            return _("{who} turns a joker."), "plain"
        case "other-card":
            return _("{who} turns {card} from the deck."), "plain"
        case "fumble" if facts["xp"]:
            return _("{who} fumbles and misses. Acting it out well earns {xp} experience points."), "miss"
        case "fumble":
            return _("{who} fumbles, and nothing comes of it."), "miss"
        case "hate":
            return _HATE[event.rule], "plain"
        case "exchange" if not facts["given"]:
            return _("{who} has no card left to exchange."), "plain"
        case "exchange":
            return _("{who} discards {given} and draws as many."), "plain"
        case "collapse" if facts["side"] == "enemy":
            return _("The enemies' front row is empty, so their row {row} becomes row 1."), "plain"
        case "collapse":
            return _("The party's front row is empty, so its row {row} becomes row 1."), "plain"
        case "escape" if facts["carried"]:
            return _("{who} is carried to safety."), "good"
        case "escape":
            return _("{who} escapes, and falls back one square on the map."), "good"
        case "corrected":
            return _correction(facts["what"], facts["value"]), "plain"
        case "end":
            return _ending(facts["winner"], facts["got_away"]), "heading"
    raise KeyError(event.kind)


def _correction(what: str, value: object) -> str:
    if what == "hp":
        return _("The GM sets the HP of {who} to {value}.")
    if what == "hate":
        return _("The GM sets the hate of {who} for {toward} to {value}.")
    if what == "barrier":
        return _("The GM sets the barrier of {who} to {value}.")
    return _("The GM rules that {who} is fleeing.") if value else _("The GM rules that {who} is not fleeing.")


def _ending(winner: str | None, got_away: bool) -> str:
    if winner:
        return _("The party wins.") if winner == "party" else _("The enemies win.")
    return _("The fight ends in an escape.") if got_away else _("Nobody is left standing.")


def _clash(damage: Worked, target: Markup) -> Log:
    if damage.result:
        sentence = _("Attack {attack} against defense {defense}: {damage} damage to {target}.")
    else:
        sentence = _("Attack {attack} against defense {defense}: {target} is unharmed.")
    told = rich(sentence, **damage.values, damage=damage.result, target=target)
    return Log(told, tone="hit" if damage.result else "miss")
