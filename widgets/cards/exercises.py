"""Exercises on what beginners get wrong. The engine works out every answer."""

from dataclasses import asdict, replace
from random import Random

from threefronts.rules.cards import formulas
from threefronts.rules.cards.clash import attack_total, attack_with, defense_with
from threefronts.rules.cards.deck import IS_FACE, JOKER, PAIR, SUIT, card_numbers, card_text
from threefronts.rules.cards.formation import CELLS, rearrange
from threefronts.rules.cards.formulas import ATTACKS, DEFENSES
from threefronts.rules.cards.hate import prey_of
from threefronts.rules.cards.reach import depth, distance_between
from threefronts.rules.cards.roster import CardsEncounter, roster_of
from threefronts.rules.cards.rulings import Rulings
from threefronts.rules.cards.scene import Scene
from threefronts.rules.cards.state import CardsState
from threefronts.rules.language import Catalog
from threefronts.rules.samples import sample
from threefronts.widgets.cards.board import hate_table
from threefronts.widgets.cards.grid import Cell, grid, occupants, token
from threefronts.widgets.cards.log import named, why_prey
from threefronts.widgets.cards.playing_cards import card_chip
from threefronts.widgets.cards.tables import stat_line, story, suit_table, value_table
from threefronts.widgets.guide import Exercise, ExerciseKind
from threefronts.widgets.kit.markup import Child, rich, tag
from threefronts.widgets.narration import log_items

_ = Catalog(__name__)

_NUMBER_CARDS = [card for card in range(JOKER) if 0 < card % 13 < 10]


def _example(rulings: Rulings, name: str = "example") -> CardsEncounter:
    return replace(sample("cards", name), rulings=rulings)


def _slips(answer: int | str, *slips: tuple[int | str, Child]) -> dict[int | str, Child]:
    """Where two slips give one answer, the first is the likelier."""
    return {wrong: why for wrong, why in reversed(slips) if wrong != answer}


def _range_needed(random: Random, rulings: Rulings) -> Exercise:
    encounter = _example(rulings)
    state = CardsState(encounter)
    who = encounter.who(random.choice(["Chie", "Doyun"]))
    target = encounter.who(random.choice(["Goblin archer", "Goblin shaman"]))
    for mover in (who, target):
        rearrange(state, mover, encounter.combatants[mover].side, *random.choice(CELLS[3:]))
    standing, worked = occupants(state), distance_between(state.layout, who, target)

    def fill(cell: Cell) -> Child:
        one = standing.get(cell)
        return (
            None
            if one is None
            else token(encounter.combatants[one], look="active" if one in (who, target) else "faint")
        )

    asked = _("What is the least range at which {who} can attack {target}?")
    lanes = abs(state.lane[who] - state.lane[target])
    return Exercise(
        "cards.reach",
        [tag("p", rich(asked, who=named(encounter, who), target=named(encounter, target))), grid(fill)],
        worked.result,
        worked,
        mistakes=_slips(
            worked.result,
            (depth(state.layout, target), _("The attacker's own row counts too.")),
            (worked.result + lanes, _("Lanes add nothing to the distance.")),
            (worked.result + 1, _("Take away 1: the two front rows are at distance 1.")),
        ),
    )


def _card_value(random: Random, rulings: Rulings) -> Exercise:
    kind = random.choice(["male", "female", "monster"])
    own, other = random.sample([card for card in range(JOKER) if card % 13 in (0, 10, 11, 12)], 2)
    answer = card_numbers(kind, rulings.card_values)[IS_FACE[other]][own]
    asked = {
        "male": _("A male character attacks with {own}, against {other}. What is his card worth?"),
        "female": _("A female character attacks with {own}, against {other}. What is her card worth?"),
        "monster": _("A monster attacks with {own}, against {other}. What is its card worth?"),
    }[kind]
    slip = _(
        "A face card is 13 only for its own kind, and otherwise 10. An ace is 15 only against a face card."
    )
    return Exercise(
        "cards.card-values",
        tag("p", rich(asked, own=card_chip(own), other=card_chip(other))),
        answer,
        value_table(rulings.card_values),
        mistakes=_slips(
            answer, *((n, slip) for n in (1, 10, 11, 12, 13, 15) if rulings.card_values == "game")
        ),
    )


def _tied_attacks(random: Random, rulings: Rulings) -> Exercise:
    duel = _example(rulings, "duel")
    cards = random.sample([card for card in _NUMBER_CARDS if card % 13 > 6], 2)
    low = random.sample([card for card in _NUMBER_CARDS if card % 13 < 4], 2)
    cut, stab = (f"{card_text(high)} {card_text(other)}" for high, other in zip(cards, low, strict=True))
    sturdy = duel.with_combatant(0, hp=999).with_combatant(1, hp=999)
    trial = Scene(sturdy).attack(0, 1, cut).attack(1, 0, stab)
    dealt, taken = trial.lost(1), trial.lost(0)
    hp = taken + random.randint(2, 9)
    duel = duel.with_combatant(0, hp=hp).with_combatant(1, hp=random.randint(1, dealt))
    numbers = random.choice([(7, 6), (6, 6), (6, 6), (7, 7), (7, 7)])
    scene = Scene(duel).bid({0: f"{numbers[0]}♥", 1: f"{numbers[1]}♠"}).attack(0, 1, cut)
    if numbers[0] == numbers[1]:
        scene.attack(1, 0, stab)
    asked = _(
        "{who} has {hp} HP and acts on {first}. {foe} has {foe_hp} HP and acts on {second}. "
        "They attack each other: {who} would deal {dealt} damage, and {foe} would deal {taken}. "
        "How many HP does {who} have afterward?"
    )
    names = {"who": named(duel, 0), "foe": named(duel, 1)}
    figures = {"hp": hp, "foe_hp": duel.combatants[1].max_hp, "dealt": dealt, "taken": taken}
    answer = scene.end_turn().state.hp[0]
    return Exercise(
        "cards.simultaneous",
        tag("p", rich(asked, first=numbers[0], second=numbers[1], **names, **figures)),
        answer,
        story(scene),
        mistakes=_slips(
            answer,
            (hp, _("Tied attacks are not applied one after another. Both are made, then both land.")),
            (hp - taken, _("This is no tie: the higher number acts first, and its damage lands at once.")),
        ),
    )


def _suit_pairs(random: Random, rulings: Rulings) -> Exercise:
    # Clubs and diamonds are the suits on which sorting by color goes wrong.
    turned = random.choice([card for card in _NUMBER_CARDS for _copy in range(1 + 2 * (SUIT[card] % 2))])
    asked, pair = random.choice(
        [
            (_("You make a physical attack and turn {card}. Which formula do you use?"), ATTACKS["physical"]),
            (_("You make a magic attack and turn {card}. Which formula do you use?"), ATTACKS["magic"]),
            (
                _("You defend against a weapon and turn {card}. Which formula do you use?"),
                DEFENSES["physical"],
            ),
            (_("You defend against magic and turn {card}. Which formula do you use?"), DEFENSES["magic"]),
        ]
    )
    options: dict[str, Child] = {formula.name: formula.label for formula in pair}
    return Exercise(
        "cards.formulas",
        tag("p", rich(asked, card=card_chip(turned))),
        pair[PAIR[turned]].name,
        suit_table(),
        options | {"choose": _("Whichever I like")},
        {
            pair[1 - PAIR[turned]].name: _(
                "Color means nothing. Hearts go with clubs, and spades with diamonds."
            ),
            "choose": _("You choose physical or magic. After that, the suit chooses for you."),
        },
    )


def _attack_total(random: Random, rulings: Rulings) -> Exercise:
    encounter = _example(rulings, "duel")
    power, speed = random.sample(range(2, 10), 2)
    bonus = sorted(random.sample(range(1, 6), 2), reverse=power > speed)
    encounter = encounter.with_combatant(
        0, weapon_power=power, weapon_speed=speed, strength=bonus[0], agility=bonus[1]
    )
    # The card always picks the weaker formula, which nobody would choose.
    turned = random.choice([card for card in _NUMBER_CARDS if PAIR[card] == (power > speed)])
    aki = roster_of(encounter)[0]
    total, number = attack_with(aki, "physical", turned, False), aki.numbers[False][turned]
    picked, other = (ATTACKS["physical"][pair] for pair in (PAIR[turned], 1 - PAIR[turned]))
    asked = _("{who} makes a physical attack and turns {card}. What is the attack total?")
    return Exercise(
        "cards.attack",
        [
            tag("p", rich(asked, who=named(encounter, 0), card=card_chip(turned))),
            stat_line(encounter, 0, ATTACKS["physical"]),
        ],
        total.result,
        total.sums,
        mistakes=_slips(
            total.result,
            (
                attack_total(aki, other, number).result,
                _("That is the other formula. You do not choose between power and speed: the suit does."),
            ),
            (attack_total(aki, picked, 0).result, _("Add the card's number too.")),
        ),
    )


def _hate_lists(random: Random, rulings: Rulings) -> Exercise:
    encounter = _example(replace(rulings, hate=True))
    scene = Scene(encounter)
    first, second = random.sample([encounter.who("Aki"), encounter.who("Ben")], 2)
    goblin, ogre = encounter.who("Goblin"), encounter.who("Ogre")
    asked_of, bystander = random.sample([goblin, ogre], 2)
    hits = [
        (first, asked_of, random.randint(5, 8)),
        (second, asked_of, random.randint(1, 4)),
        (second, bystander, random.randint(9, 12)),
    ]
    if asked_of == ogre:
        hits.append((encounter.who("Doyun"), ogre, random.randint(9, 14)))
    random.shuffle(hits)
    for hit in hits:
        scene.hit(*hit)
    prey = prey_of(scene.state, asked_of)
    assert prey
    told = _("{who} deals {damage} damage to {target}.")
    lines = (
        tag(
            "li",
            rich(told, who=named(encounter, who), damage=damage, target=named(encounter, target)),
        )
        for who, target, damage in hits
    )
    asked = _(
        "Aki and Ben stand in row 1, and Doyun in row 3. "
        "{who} is in its own row 1, with range 1. Whom does it attack next?"
    )
    options: dict[str, Child] = {
        str(who): encounter.combatants[who].name for who in sorted((first, second, encounter.who("Doyun")))
    }
    return Exercise(
        "cards.hate",
        [tag("ul.tf-log", lines), tag("p", rich(asked, who=named(encounter, asked_of)))],
        str(prey.target),
        [hate_table(scene.state), tag("p", why_prey(encounter, asked_of, **asdict(prey)))],
        options,
        {
            str(second): _("There is no shared list. Each monster keeps its own, and these two are not kin."),
            str(encounter.who("Doyun")): _("Only those in reach count, however much it hates the others."),
        },
    )


def _kin_hate(random: Random, rulings: Rulings) -> Exercise:
    encounter = _example(replace(rulings, hate=True))
    scene = Scene(encounter)
    who, victim, kin = (encounter.who(name) for name in ("Aki", "Goblin", "Goblin archer"))
    first, second = random.choice([3, 5, 7]), random.choice([3, 5, 7, 9, 13])
    for damage in (first, second):
        scene.hit(who, victim, damage)
    asked = _(
        "{who} hits {target}, which has {hp} HP, for {first} damage, and later for {second}. "
        "{kin} is of the same species. How much does it now hate {who}?"
    )
    names = {"who": named(encounter, who), "target": named(encounter, victim), "kin": named(encounter, kin)}
    answer = scene.state.hate[kin][who]
    return Exercise(
        "cards.hate-kin",
        tag("p", rich(asked, hp=encounter.combatants[victim].max_hp, first=first, second=second, **names)),
        answer,
        tag("ol.tf-log", log_items((e for e in scene.events if e.rule == "cards.hate-kin"), encounter, ())),
        mistakes=_slips(
            answer,
            (formulas.kin_hate(first + second), _("Halve each hit by itself, and round it down.")),
            (first + second, _("Kin gain only half.")),
            (0, _("Monsters also resent damage to their own species.")),
        ),
    )


def _fleeing_defense(random: Random, rulings: Rulings) -> Exercise:
    encounter = _example(rulings, "duel")
    encounter = encounter.with_combatant(
        0, armor_block=random.randint(2, 5), armor_dodge=random.randint(2, 5)
    )
    aki = roster_of(encounter)[0]
    turned = random.choice([card for card in _NUMBER_CARDS if card % 13 % 2 == 0])
    total = defense_with(aki, "physical", turned, False, halved=True)
    whole = defense_with(aki, "physical", turned, False).result
    asked = _("{who} is fleeing, and turns {card} against a physical attack. What is the defense total?")
    return Exercise(
        "cards.flee",
        [
            tag("p", rich(asked, who=named(encounter, 0), card=card_chip(turned))),
            stat_line(encounter, 0, DEFENSES["physical"]),
        ],
        total.result,
        total.sums,
        mistakes=_slips(
            total.result,
            (formulas.fleeing_card(whole), _("Only the card is halved. Armor and bonus count in full.")),
            (whole, _("While fleeing, the card counts half.")),
            (total.result - 1, _("Round the halved card up, not down.")),
        ),
    )


def exercises() -> dict[str, ExerciseKind]:
    return {
        "range-needed": ExerciseKind(_.later("How far is it?"), "reach", _range_needed),
        "tied-attacks": ExerciseKind(_.later("Blow for blow"), "initiative", _tied_attacks),
        "card-value": ExerciseKind(_.later("What is the card worth?"), "initiative", _card_value),
        "suit-pairs": ExerciseKind(_.later("Which formula?"), "attack", _suit_pairs),
        "attack-total": ExerciseKind(_.later("Add up an attack"), "attack", _attack_total),
        "hate-lists": ExerciseKind(_.later("Who is next?"), "hate", _hate_lists),
        "kin-hate": ExerciseKind(_.later("A family grudge"), "hate", _kin_hate),
        "fleeing-defense": ExerciseKind(_.later("Defending on the run"), "fleeing", _fleeing_defense),
    }
