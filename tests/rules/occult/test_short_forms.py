"""Each short key is a spelling of effects."""

from dataclasses import replace
from random import Random

import pytest

from tests.support.occult import encounter, foe, hero, on, skill
from threefronts.rules import Fight, InputError
from threefronts.rules.core.keys import read_record, write_record
from threefronts.rules.occult.manifest import GAME
from threefronts.rules.occult.skill import EFFECTS, Skill


def attack(kind, dice=None, to="foe"):
    return on("action", "attack", dice, what=kind, to=to)


def afflicts(status):
    return on("hit", "status", what=status, to="other")


LONG_FORMS = {
    "Heavy Blow": [attack("physical", "3d6+4"), on("action", "bonus", -1)],
    "Venom Fang": [attack("physical", "1d6+1"), afflicts("Poisoned")],
    "Hellfire": [attack("curse", "2d6+2", "foes")],
    "Binding Gaze": [attack("curse"), afflicts("Bound")],
    "Grave Dust": [
        attack("curse", "1d6+2"),
        on("action", "defended_with", what="evasion"),
        afflicts("Dazed"),
    ],
    "Straw Doll": [attack("curse", "2d6"), on("action", "direct")],
    "Seeking Needle": [attack("curse", "1d6+2"), on("action", "sure")],
    "Keen Edge": [on("with_attack", "damage_roll", 2), on("with_attack", "bonus", 2)],
    "Bind Rune": [on("with_attack", "combine")],
    "Mending Chant": [on("action", "heal", "2d6+2", to="ally")],
    "Healing Rain": [on("action", "heal", "1d6+2", to="allies")],
    "Purify": [on("action", "cure", to="ally")],
    "Call Back": [on("end_phase", "revive", "2d6", to="ally")],
    "Herbal Tonic": [on("end_phase", "heal", "1d6+3", to="ally")],
    "Ley Line": [on("initiative", "discount", 1)],
    "Sacred Circle": [on("initiative", "ward", 2)],
    "Second Sight": [on("initiative", "haste", 5)],
    "Silence": [on("reaction", "nullify", what="action")],
    "Mist Form": [on("reaction", "nullify", what="physical"), on("reaction", "leak")],
    "Unravel": [on("reaction", "counter")],
    "Mirror Charm": [on("reaction", "reflect", what="curse")],
    "Bodyguard": [on("reaction", "cover", what="attack")],
    "Lightning Rod": [on("reaction", "redirect", what="attack")],
    "Iron Skin": [on("reaction", "guard", 3, what="attack")],
    "Sidestep": [on("reaction", "guard", what="physical"), on("reaction", "bonus", 2)],
}
SHORT = {each.name: each for each in GAME.skills if each.name in LONG_FORMS}


def written_out(name):
    price = {key: getattr(SHORT[name], key) for key in ("cost", "uses", "item")}
    return read_record(Skill, skill(name, *LONG_FORMS[name], **price))


def test_every_short_key_is_tried():
    assert {each.effect for each in SHORT.values()} == set(EFFECTS)
    tried = {key for each in SHORT.values() for key in write_record(each)}
    assert tried >= {key for form in EFFECTS.values() for key in form.keys}


@pytest.mark.parametrize("name", LONG_FORMS)
def test_a_short_form_is_its_long_form(name):
    assert SHORT[name].all_effects == written_out(name).all_effects


def test_short_and_long_forms_play_alike():
    used = set()
    for seed in range(12):
        random = Random(seed)
        cast = [
            make(name, hp=15, essence=12, skills=random.sample(list(SHORT), 9))
            for make, names in ((hero, "AB"), (foe, "XY"))
            for name in names
        ]
        short = encounter(*cast)
        fights = Fight(short, seed), Fight(replace(short, own_skills=tuple(map(written_out, SHORT))), seed)
        for fight in fights:
            fight.play_out()
        assert fights[0].events == fights[1].events
        used |= {event.facts.get("skill") for event in fights[0].events}
    assert len(used & SHORT.keys()) >= 18


@pytest.mark.parametrize(
    ("odd", "words"),
    [
        (skill("Odd", attack("curse", 3), on("reaction", "counter")), "at one time only"),
        (skill("Odd", on("reaction", "counter"), on("reaction", "cover", what="attack")), "cannot have both"),
        (skill("Odd", on("reaction", "leak")), "goes only with “Nullifies”"),
        (skill("Odd", attack("curse", 3, "allies")), "foe, foes"),
        (skill("Odd", on("action", "heal", 3), on("action", "bonus", 2)), "needs a duration"),
        (skill("Odd", attack("curse", "2*1d6")), "only be added"),
        (skill("Odd", on("reaction", "guard", "1d6", what="attack")), "plain number"),
        (skill("Odd", on("action", "hits", "1d4")), "cannot have dice"),
        (skill("Odd", dice="1d6", cost=1, at_once=2), "several times at once"),
        (skill("Odd", dice="1d6+cursed"), "Did you mean"),
        (skill("Odd", status="Poisonned"), "Did you mean “Poisoned”"),
        (skill("Odd", check=2), "dice, status"),
    ],
)
def test_what_would_do_nothing_is_refused(odd, words):
    with pytest.raises(InputError, match=words):
        encounter(hero("A"), foe("X"), skills=[odd])
