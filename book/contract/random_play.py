"""Fights in which the players choose at random, and the GM meddles."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.fight import Fight
from threefronts.rules.core.goal import Goal
from threefronts.rules.core.keys import changed, keys_of
from threefronts.rules.core.kinds import Flag, Kind, OneOf, Whole
from threefronts.rules.core.players import players_group
from threefronts.rules.samples import sample, sample_names


def random_encounter(game_id: str, random: Random) -> AnyEncounter:
    encounter = sample(game_id, random.choice(sample_names(game_id)))
    for name, key in keys_of(encounter.rulings.__class__).items():
        if isinstance(key.kind, OneOf | Flag):
            encounter = encounter.with_rulings(**{name: _random_value(key.kind, None, random)})
    return encounter


def staged(encounter: AnyEncounter, random: Random) -> AnyEncounter:
    """With some who are wounded, fallen, late or hidden, and perhaps a goal. Each team keeps one with HP."""
    everyone = encounter.combatants
    spared = {one.team: who for who, one in random.sample(list(enumerate(everyone)), len(everyone))}
    for who, one in enumerate(everyone):
        least = int(who in spared.values())
        encounter = encounter.with_combatant(
            who,
            current_hp=random.choice([None, None, least, random.randint(1, one.max_hp)]),
            arrives=random.choice([None, None, None, 2, 3]),
            hidden=random.random() < 0.3,
        )
    team = everyone[encounter.members[players_group(encounter)][0]].team
    ours, theirs = ([one.name for one in everyone if (one.team == team) == own] for own in (True, False))
    defeat, protect = (tuple(random.sample(names, random.random() < 0.4)) for names in (theirs, ours))
    return replace(encounter, goal=Goal(random.choice([None, None, 1, 3]), defeat, protect))


def random_play(fight: Fight, random: Random, acts: int, meddling: float = 0.1) -> Iterator[None]:
    """Yield after each random legal choice, step, or act of the GM's."""
    fight.controlled, fight.asks_always = set(range(len(fight.encounter.combatants))), True
    for _ in range(acts):
        if fight.question is None or random.random() < meddling:
            try:
                _meddle(fight, random)
            except InputError as error:
                # A rule may forbid it, as when there is no place left to stand.
                if not error.rule:
                    raise
                fight.change(0)
        else:
            legal = [offer.move for offer in fight.question.offers(fight.state) if not offer.refusal]
            assert legal or fight.question.kind != "choose", f"{fight.question.purpose!r} has no legal move."
            if legal and random.random() < 0.7:
                fight.answer(random.choice(legal).words)
            else:
                fight.next()
        yield


def _meddle(fight: Fight, random: Random) -> None:
    """One of the things that the GM may do at any question, the more often to whoever is being asked."""
    game, combatants = fight.game, fight.encounter.combatants
    asked = fight.question.who if fight.question else -1
    who = asked if asked >= 0 and random.random() < 0.4 else random.randrange(len(combatants))
    what = random.choice(["hp", "hp", "any", "any", "join", "change"])
    if what == "join":
        fight.join(changed(combatants[who], name=f"Latecomer {len(combatants)}"))
        fight.controlled.add(len(combatants))
    elif what == "change":
        names = [skill.name for skill in game.skills]
        skills = random.sample(names, min(random.randrange(4), len(names)))
        hp = _random_value(keys_of(game.combatant_type)["hp"].kind, combatants[who].hp, random)
        fight.change(who, hp=hp, **({"skills": skills} if game.skills else {}))
    else:
        fields = game.correctable(fight.state, who)
        what = what if what in fields else random.choice(list(fields))
        kind, _label, present = fields[what]
        fight.correct(who, what, _random_value(kind, present, random))


def _random_value(kind: Kind, present: object, random: Random) -> object:
    match kind:
        case Whole(low, high):
            return random.choice([low, low, min(low + 1, high), min(low + 40, high)])
        case OneOf(labels):
            return random.choice(list(labels))
        case Flag():
            return random.random() < 0.5
    return present
