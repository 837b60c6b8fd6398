"""Random skills in any game's vocabulary, as a GM might write them."""

from contextlib import suppress

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import write_record
from threefronts.rules.effects.effect import TARGETS, UNTIL, WHOSE

STATUS, COUNTER, TAG = "Marked", "charges", "fire"


def random_effect(random, vocabulary, *, is_status=False):
    stats = list(vocabulary.stats)
    stat = random.choice(stats)
    amounts = [1, 3, -2, 150, "1d6", f"1d4+{stat}", f"min(4, {stat}/2)", "damage/2", f"target.{stat}-1"]
    words = [*vocabulary.tags, *vocabulary.traits, STATUS, f"other.{TAG}", "hp*2 <= max_hp", "damage > 2"]
    moments = [name for name, moment in vocabulary.moments.items() if not (is_status and moment.is_declaring)]
    while True:
        does = random.choice(list(vocabulary.verbs))
        verb = vocabulary.verbs[does]
        whats = {"tag": [TAG, "attack"], "stat": stats, "counter": [COUNTER], "status": [STATUS]}
        values = {
            "when": random.choice(verb.at if verb.at and random.random() < 0.5 else moments),
            "does": does,
            "whose": random.choice(list(WHOSE)),
            "only_if": random.choice(["", "not "]) + random.choice(words),
            "what": random.choice(whats.get(verb.what) or list(verb.choices) or ["Imp"]),
            "amount": random.choice(amounts),
            "to": random.choice(list(TARGETS)),
            "lasts": random.randint(1, 3),
            "until": random.choice(list(UNTIL)),
            "stacks": True,
            "sheet": "hp = 4",
        }
        needed = ("when", "does", *verb.needs)
        kept = [name for name in vocabulary.keys_for(does) if name in needed or random.random() < 0.35]
        with suppress(InputError):
            if values["when"] in moments:
                return write_record(vocabulary.read_effect({name: values[name] for name in kept}))


def random_skill(random, vocabulary, name, *, is_status=False):
    prices = [{}, {}, {"uses": 2}, {"uses": 1, "per": "turn"}, {"uses": 1, "use": "automatic"}]
    prices += [{"cost": 1, "paid_in": "hp", "at_once": 3}, {"cost": 1, "paid_in": COUNTER, "at_once": 2}]
    effects = [random_effect(random, vocabulary, is_status=is_status) for _n in range(random.randint(1, 2))]
    kind = {"is_status": True, "lasts": random.randint(0, 2)} if is_status else random.choice(prices)
    return {"name": name, "tags": random.choice([[], [TAG]]), "effects": effects, **kind}


def with_random_skills(random, vocabulary, document, read, count=5):
    """An encounter's document with random skills handed round, as `read` gives it. Any refused is redrawn."""
    plain = [one | {"counters": f"{COUNTER} 3"} for one in document["combatant"]]
    document = document | {"combatant": plain, "skill": list(document.get("skill", ()))}
    for name in (STATUS, *(f"Trick {number}" for number in range(count))):
        while True:
            skill = random_skill(random, vocabulary, name, is_status=name == STATUS)
            holders = [] if name == STATUS else random.sample(range(len(plain)), 2)
            combatants = [
                one | {"skills": [*one.get("skills", ()), name]} if who in holders else one
                for who, one in enumerate(document["combatant"])
            ]
            attempt = document | {"combatant": combatants, "skill": [*document["skill"], skill]}
            with suppress(InputError):
                encounter, document = read(attempt), attempt
                break
    return encounter
