"""Whatever is passed to a documented name, it works or raises an InputError that names the cause."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from inspect import signature

import pytest

from tests.saves.corpus import FIGHTS
from tests.support.encounters import DATA, reference
from tests.support.plug_ins import installed
from threefronts.rules import (
    Fight,
    InputError,
    balance,
    export,
    load_encounter,
    needed,
    odds_table,
    plus_one,
    sample,
    simulate,
)
from threefronts.rules.cards.scene import Scene as CardsScene
from threefronts.rules.core.registry import game_ids, game_of
from threefronts.rules.core.script import scripted
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.grail.scene import Scene as GrailScene
from threefronts.rules.language import set_language
from threefronts.rules.occult.scene import Scene as OccultScene
from threefronts.rules.prep.balance import Balancing
from threefronts.rules.prep.simulation import Simulation
from threefronts.rules.samples import sample_names

JUNK = [
    None,
    "",
    "junk",
    "a\0b",
    -1,
    10**7,
    1.5,
    float("nan"),
    b"junk",
    ["junk"],
    [[]],
    {"junk": []},
    object(),
]


# For each game: its scene, the sample to stage, and good arguments for each of the scene's methods.
SCENES = {
    "cards": (
        CardsScene,
        "drill",
        {
            "attack": ["Aki", "Ogre", "7♥ 6♣", "physical", "Heavy blow", (), None],
            "heal": ["Chie", "Aki", "9♦", False],
            "shield": ["Chie", "Aki", "9♦", False],
            "check": ["Aki", "9♦", False],
            "move": ["Aki", "back"],
            "exchange": ["Aki", "9♦"],
            "flee": ["Aki"],
            "bid": [{"Aki": "6♥"}],
            "hit": ["Aki", "Ogre", 3],
            "restore": ["Chie", "Aki", 3],
            "set_hp": ["Aki", 3],
            "knock_out": ["Aki"],
            "lost": ["Aki"],
            "in_reach": ["Aki", "magic"],
            "line_through": ["Ogre"],
        },
    ),
    "occult": (
        OccultScene,
        "duel",
        {
            "in_reach": ["Ren"],
            "initiative": ["Ren"],
            "change_row": ["Ren"],
            "correct": ["Ren", "hp", 3],
            "turn": ["Ren"],
            "wait": ["Ren"],
            "propose": ["Ren"],
            "give": ["Ren", "Herbal Tonic", None],
            "declare": ["Ren", "physical"],
            "react": ["Oni", "Mist Form", None],
            "resolve": [12, 2, 7, None],
            "end_phase": [None, "", "", None, None],
        },
    ),
    "grail": (
        GrailScene,
        "bridge",
        {
            "initiative": [[2, 9, 16]],
            "step": [[2, 9, 16], None, {}],
            "move": ["Sorceress", "sub"],
            "support": ["Sorceress", "Swordbearer"],
            "physical": ["Swordbearer", "Charioteer", [11, 8], None],
            "magic": ["Swordbearer", "Charioteer", [11, 8], None],
            "troopers": ["Swordbearer", ["Charioteer"], [11, 8], "physical"],
            "skill": ["Swordbearer", "Daybreak Edge", ["Charioteer"], [11, 8]],
            "flee": ["Swordbearer", [], False],
            "betray": ["Swordbearer", "Sorceress", [11, 8], None],
        },
    ),
}


@cache
def documented(game_id):
    """By name: a function, and good arguments for it."""
    encounter = reference(game_id)
    table, results = odds_table(encounter), simulate(encounter, 2, 1)
    first = next(attack for attack in table if attack.type == "physical")
    name, team, group = first.attacker.name, first.attacker.team, encounter.groups[0]
    attack = [name, first.target.name, "physical"]

    def with_combatant(who, key, value):
        return encounter.with_combatant(who, **{str(key): value}).skills

    def answer(kind, given):
        fight = Fight(encounter, 1)
        fight.controlled, fight.typed = set(range(len(encounter.combatants))), {kind}
        for _ in range(30):
            if fight.question.kind == kind:
                return fight.answer(given) if given else None
            fight.next()
        return None

    def balancing(encounter, goal, target, change, players, seed, tactics, fights):
        Balancing(encounter, goal, target, change, players=players, seed=seed, tactics=tactics, fights=fights)

    return {
        "load_encounter": (
            lambda path, game, to: load_encounter(path, game=game, report=to),
            [DATA / f"{game_id}.toml", game_id, id],
        ),
        "sample": (sample, [game_id, sample_names(game_id)[0]]),
        **{
            f"with_combatant({key})": (with_combatant, [name, key, value])
            for key, value in vars(first.attacker).items()
        },
        **{
            f"with_rulings({key})": (
                lambda key, value: encounter.with_rulings(**{str(key): value}),
                [key, value],
            )
            for key, value in vars(encounter.rulings).items()
        },
        "with_players": (encounter.with_players, [group]),
        "odds_table": (odds_table, [encounter]),
        "table[key]": (table.__getitem__, [tuple(attack)]),
        "table[attacker, target, type]": (lambda *key: table[key], attack),
        "needed": (needed, [encounter, *attack, 0.5, None]),
        "plus_one": (plus_one, [encounter, *attack]),
        "simulate": (lambda *given: simulate(*given[:-1], cores=given[-1]), [encounter, 1, 1, "plain", 1]),
        "tactics by team": (lambda team, name: simulate(encounter, 1, 1, {str(team): name}), [team, "plain"]),
        "win_rate": (results.win_rate, [team]),
        "outlook": (results.outlook, [group]),
        "Simulation.advance": (lambda seconds: Simulation(encounter, 1).advance(seconds), [0]),
        "Balancing": (balancing, [encounter, "hp_lost", 0.5, ["hp"], group, 1, "plain", 1]),
        "Balancing.advance": (lambda s: Balancing(encounter, "hp_lost", 0, fights=1).advance(s), [0]),
        "Fight": (lambda *given: write_fight(Fight(*given)), [encounter, 1, "plain"]),
        **{
            f"fight.answer ({kind})": (partial(answer, kind), [None])
            for kind in ("choose", "roll", "draw", "entered")
        },
        "fight.correct": (lambda *given: Fight(encounter, 1).correct(*given), [0, "hp", 3]),
        "fight.join": (lambda one: Fight(encounter, 1).join(one), [replace(first.target, name="New")]),
        "fight.change": (lambda who, hp: Fight(encounter, 1).change(who, hp=hp), [0, 3]),
        "write_fight": (write_fight, [Fight(encounter, 1)]),
        "read_fight": (read_fight, [write_fight(Fight(encounter, 1))]),
        "scripted": (scripted, [encounter, [], ["roll"]]),
        "Scene": (SCENES[game_id][0], [encounter]),
        "export": (export, [encounter, "toml"]),
        "set_language": (set_language, ["en"]),
    }


def other_errors(function, good):
    """What each piece of junk raises in each place, unless an InputError."""
    # Some of the good arguments make a move that the rules refuse, which is as good a start.
    with suppress(InputError):
        function(*good)
    for place in range(len(good)):
        for junk in JUNK:
            try:
                with suppress(InputError):
                    function(*good[:place], junk, *good[place + 1 :])
            except Exception as error:
                yield f"argument {place + 1} = {junk!r}: {error!r}"


@pytest.mark.parametrize("game_id", game_ids())
def test_junk_in_any_argument_raises_no_other_error(game_id):
    errors = [f"{name}, {e}" for name, call in documented(game_id).items() for e in other_errors(*call)]
    assert not errors, "\n".join(errors)


@pytest.mark.parametrize("game_id", SCENES)
def test_junk_given_to_a_scene_raises_no_other_error(game_id):
    stage, name, methods = SCENES[game_id]
    encounter = sample(game_id, name)

    def call(method, *given):
        scene = stage(encounter)
        if method in ("react", "resolve"):
            scene.declare("Ren", "physical")
        parameters = list(signature(bound := getattr(scene, method)).parameters.values())
        named = {p.name: v for p, v in zip(parameters, given, strict=False) if p.kind is p.KEYWORD_ONLY}
        bound(*given[: len(given) - len(named)], **named)

    errors = [f"{m}, {e}" for m, good in methods.items() for e in other_errors(partial(call, m), good)]
    assert not errors, "\n".join(errors)


DUEL = sample("occult", "duel")
MISTAKES = {
    "is used twice": lambda: DUEL.with_combatant("Oni", name="Ren"),
    "Did you mean “Keen Edge”": lambda: DUEL.with_combatant("Ren", skills=["Kean Edge"]),
    "an index from 0 to 1": lambda: DUEL.with_combatant(2, hp=1),
    "Unknown key “record”": lambda: DUEL.with_combatant("Ren", record=1),
    "Unknown key “self”": lambda: DUEL.with_rulings(self=1),
    "'duel.toml' is not an encounter": lambda: simulate("duel.toml"),
    "None should be the path": lambda: load_encounter(None),
    "Did you mean “physical”": lambda: odds_table(DUEL)["Ren", "Oni", "phisical"],
    "Ren has no basic attack of this type": lambda: odds_table(DUEL)["Ren", "Oni", "curse"],
    "not enemies": lambda: odds_table(DUEL)["Ren", "Ren", "physical"],
    "attacker, target, type": lambda: odds_table(DUEL)["Ren", "Oni"],
    "chance: '60%' should be a number": lambda: needed(DUEL, "Ren", "Oni", "physical", "60%"),
    "Did you mean “party”": lambda: simulate(DUEL, 1).win_rate("Party"),
    "seed: 1.5 should be a whole number": lambda: simulate(DUEL, 1, 1.5),
    "cores: “0” should be a whole number": lambda: simulate(DUEL, 1, cores=0),
    "change: None should be a list": lambda: balance(DUEL, "win_rate", 0.8, None),
    "Did you mean “enemy”": lambda: Fight(DUEL, 1, {"enmy": "plain"}),
    "for another game: The Occult game": lambda: GrailScene(DUEL),
    "as \\(purpose, name, answer": lambda: scripted(DUEL, [("action", "Ren")]),
    "Choose from: toml, xlsx, csv": lambda: export(DUEL, "pdf"),
    "Choose from: en, ja, ko": lambda: set_language("fr"),
}


@pytest.mark.parametrize("cause", MISTAKES)
def test_a_likely_mistake_is_named(cause):
    with pytest.raises(InputError, match=cause):
        MISTAKES[cause]()


@pytest.mark.parametrize("game_id", game_ids())
@pytest.mark.parametrize(
    "use",
    [
        Fight,
        odds_table,
        simulate,
        lambda encounter: balance(encounter, "hp_lost", 0.5),
        lambda encounter: needed(encounter, 0, len(encounter.combatants) - 1, "physical", 0.5),
    ],
)
def test_an_encounter_that_cannot_be_fought_is_refused_by_its_rule(game_id, use):
    encounter = reference(game_id)
    rear = encounter.combatants[0].row == "front" and "rear"
    for who in range(len(encounter.combatants)):
        encounter = encounter.with_combatant(who, row=rear or 3)
    with pytest.raises(InputError, match=rf"\[{game_id}\."):
        use(encounter)


def test_a_ruling_is_fixed_under_its_own_key_however_it_was_typed():
    assert DUEL.with_rulings(Ties="reroll").under(DUEL.rulings).rulings.ties == "reroll"


def test_a_saved_fight_opens_even_if_its_encounter_is_refused_today():
    def refuse(encounter):
        raise InputError("No longer allowed.")

    old = next(stored["save"] for stored in FIGHTS if '"occult"' in str(stored["save"]))
    saves = [old, write_fight(read_fight(old))]
    expected = read_fight(old).state.hp
    with installed(occult=replace(game_of(DUEL), check=refuse)):
        assert [read_fight(save).state.hp for save in saves] == [expected] * 2
        with pytest.raises(InputError, match="No longer allowed"):
            Fight(DUEL)
