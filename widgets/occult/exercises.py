"""Exercises on what beginners get wrong. The engine plays each one out to mark it."""

from dataclasses import replace
from random import Random

from threefronts.rules.core.table import REFUSED
from threefronts.rules.language import Catalog
from threefronts.rules.occult.declaration import declare
from threefronts.rules.occult.formulas import actual_damage
from threefronts.rules.occult.reach import front_of, in_reach
from threefronts.rules.occult.refusals import declaration_refusal
from threefronts.rules.occult.roster import OccultEncounter
from threefronts.rules.occult.rulings import Rulings
from threefronts.rules.occult.scene import Scene
from threefronts.rules.occult.state import OccultState
from threefronts.rules.samples import sample
from threefronts.widgets.guide import Exercise, ExerciseKind
from threefronts.widgets.kit.markup import Child, join, rich, tag
from threefronts.widgets.narration import log_items, narrate, why_not
from threefronts.widgets.occult.board import field, piece
from threefronts.widgets.occult.words import listed, name_of, names_of, skill_names

_ = Catalog(__name__)


def _encounter(name: str, rulings: Rulings) -> OccultEncounter:
    return replace(sample("occult", name), rulings=rulings)


def _lost(scene: Scene, who: int) -> int:
    return scene.state.roster.sheets[who].hp - scene.state.hp[who]


def _damage_roll(scene: Scene) -> int:
    return next(event.sums[0].values["roll"] for event in scene.events if event.kind == "damaged")


def _slips(answer: int, slips: dict[int, str]) -> dict[int | str, Child]:
    return {wrong: why for wrong, why in slips.items() if wrong != answer}


def reach(random: Random, rulings: Rulings) -> Exercise:
    encounter = _encounter("broken-ward", rulings)
    for name in ("Mio", "Hound", "Toma", "Wisp"):
        encounter = encounter.with_combatant(name, row=random.choice(["front", "rear"]))
    state, who = OccultState(encounter), random.randrange(len(encounter.combatants))
    foes, reached = state.roster.foes[who], in_reach(state, who)
    picture = field(
        state, lambda w: piece(state, w, "active", _("Attacker")) if w == who else piece(state, w)
    )
    asked = rich(_("How many opponents can {name} choose from as a target?"), name=name_of(encounter, who))
    everyone, front = len(foes), len(front_of(state, state.roster.sides[foes[0]]))
    slips = {everyone: _("The front has the shorter reach: it stops at the enemy front.")}
    if state.rows[who] == "rear":
        both_rows = _("The rear has the longer reach: it gets to both enemy rows.")
        slips = dict.fromkeys((front, everyone - front), both_rows)
    working = rich(_("In reach: {names}."), names=names_of(encounter, reached))
    question = join(tag("p", asked), picture)
    return Exercise("occult.reach", question, len(reached), working, mistakes=_slips(len(reached), slips))


def combining(random: Random, rulings: Rulings) -> Exercise:
    encounter = _encounter("rune-lesson", rulings).with_combatant("Mio", essence=20)
    state = OccultState(encounter)
    kit = state.kit(0)
    first, second, third = random.sample(kit.attacks, 3)
    modifier, rune = (
        encounter.skill("Keen Edge"),
        encounter.skill(random.choice(["Bind Rune", "Magical Paradigm Shift"])),
    )
    declarations = [
        random.choice([(first, modifier), (first, rune, second), (second, rune, third, modifier)]),
        (first, second),
        (third, modifier, first),
        (second, encounter.skill("Sidestep")),
    ]
    random.shuffle(declarations)
    options = {str(index): skill_names(encounter, skills) for index, skills in enumerate(declarations)}
    refusals = {
        str(i): declaration_refusal(state, 0, declare(*skills)) for i, skills in enumerate(declarations)
    }
    reasons: dict[int | str, Child] = {key: why_not(r, encounter) for key, r in refusals.items() if r}
    asked = _(
        "{name} has essence to spare, and these attack skills: {attacks}. Which action declaration is "
        "allowed?"
    )
    attacks = listed(skill_names(encounter, [skill]) for skill in kit.attacks)
    question = rich(asked, name=name_of(encounter, 0), attacks=attacks)
    working = [tag("p", tag("b", options[str(key)]), tag("br"), reason) for key, reason in reasons.items()]
    answer = next(key for key in options if key not in reasons)
    return Exercise("occult.one-attack", question, answer, working, options, reasons)


def late_modifier(random: Random, rulings: Rulings) -> Exercise:
    essence = random.randint(4, 9)
    encounter = _encounter("war-of-charms", rulings).with_combatant("Witch", essence=essence)
    reaction = encounter.skill(random.choice(["Iron Skin", "Mirror Charm"]))
    modifier, counter = encounter.skill("Keen Edge"), encounter.skill("Unravel")

    def heard() -> Scene:
        return Scene(encounter).declare("Witch", "curse").react("Ren", reaction.name)

    late = heard().react("Witch", modifier.name).events[-1].kind == REFUSED
    may_counter = heard().react("Witch", counter.name, 1).events[-1].kind != REFUSED
    names = {"modifier": skill_names(encounter, [modifier]), "counter": skill_names(encounter, [counter])}
    options = {
        "modifier": tag("span", rich(_("Only {skill}"), skill=names["modifier"])),
        "counter": tag("span", rich(_("Only {skill}"), skill=names["counter"])),
        "both": _("Either one"),
        "neither": _("Neither"),
    }
    question = rich(
        _(
            "{name} declares a curse, and {target} reacts with {reaction}. {name} has {essence} essence, "
            "enough for both the modifier {modifier} and the reaction {counter}. Which can be declared "
            "now?"
        ),
        name=name_of(encounter, encounter.who("Witch")),
        target=name_of(encounter, encounter.who("Ren")),
        reaction=skill_names(encounter, [reaction]),
        essence=essence,
        **names,
    )
    answer = ("counter" if may_counter else "neither") if late else ("both" if may_counter else "modifier")
    too_late = _("A modifier belongs to the action declaration, which closed when the reaction was heard.")
    mistakes: dict[int | str, Child] = dict.fromkeys(("modifier", "both"), too_late)
    mistakes["neither"] = _("The active character may still declare reactions of their own.")
    working = narrate(heard(), "declared", "closed", "reacted")
    return Exercise("occult.action-closed", question, answer, working, options, mistakes)


def curse_defense(random: Random, rulings: Rulings) -> Exercise:
    evasion, curse = random.sample(range(1, 8), 2)
    dice = random.randint(3, 11)
    encounter = _encounter("rune-lesson", rulings).with_combatant("Oni", evasion=evasion, curse=curse)
    encounter = encounter.with_combatant("Mio", skills=["Feast"])
    scene = Scene(encounter).declare("Mio", "Feast").resolve(attack=7, defense=dice)
    answer = [event.facts["total"] for event in scene.events if event.kind == "checked"][1]
    question = rich(
        _(
            "{name} casts a curse at {target}, who has evasion {evasion} and curse power {curse}. The "
            "defender's 2d6 show {dice}. What is the defense total?"
        ),
        name=name_of(encounter, 0),
        target=name_of(encounter, 1),
        evasion=evasion,
        curse=curse,
        dice=dice,
    )
    slips = {evasion + dice: _("Evasion is for physical attacks. A curse is resisted with curse power.")}
    working = narrate(scene, "checked", last=1)
    return Exercise("occult.check", question, answer, working, mistakes=_slips(answer, slips))


def margin(random: Random, rulings: Rulings) -> Exercise:
    ward, reduction, faces = random.randint(2, 5), random.randint(1, 2), random.randint(5, 12)
    encounter = _encounter("duel", rulings).with_combatant("Oni", ward=ward, reduction=reduction)
    scene = (
        Scene(encounter)
        .declare("Ren", "physical")
        .resolve(random.randint(8, 11), random.randint(3, 7), faces)
    )
    facts = {event.kind: event.facts for event in scene.events}
    attack, defense = facts["opposed"]["attack"], facts["opposed"]["defense"]
    roll, answer = _damage_roll(scene), _lost(scene, 1)
    question = rich(
        _(
            "{name} wins the check, {attack} against {defense}, and the damage roll comes to {roll}. "
            "{target} has ward {ward} and reduction {reduction}. How much HP is lost?"
        ),
        name=name_of(encounter, 0),
        target=name_of(encounter, 1),
        attack=attack,
        defense=defense,
        roll=roll,
        ward=ward,
        reduction=reduction,
    )
    lead = attack - defense
    by_margin = _("The winning margin is no part of the damage. The check only decides whether you hit.")
    slips = {
        actual_damage(roll, ward, 0): _("Reduction comes off as well as ward."),
        roll: _("Ward and reduction come off the damage roll."),
        **dict.fromkeys((lead, actual_damage(lead, ward, reduction), answer + lead), by_margin),
    }
    working = narrate(scene, "opposed", "damaged")
    return Exercise("occult.damage", question, answer, working, mistakes=_slips(answer, slips))


def zero_damage(random: Random, rulings: Rulings) -> Exercise:
    faces, ward = random.randint(1, 4), random.randint(4, 7)
    encounter = _encounter("rune-lesson", rulings).with_combatant("Oni", ward=ward)
    encounter = encounter.with_combatant("Mio", skills=["Venom Fang"])
    scene = Scene(encounter).declare("Mio", "Venom Fang").resolve(attack=9, defense=5, damage=faces)
    roll = _damage_roll(scene)
    question = rich(
        _(
            "{name} hits {target} with {skill}, which poisons. The damage roll is {roll}, against ward "
            "{ward}. What happens?"
        ),
        name=name_of(encounter, 0),
        target=name_of(encounter, 1),
        skill=skill_names(encounter, [encounter.skill("Venom Fang")]),
        roll=roll,
        ward=ward,
    )
    options = {
        "nothing": _("No damage and no poison"),
        "status": _("No damage, but poisoned"),
        "damage": _("Some damage, but no poison"),
        "both": _("Some damage, and poisoned"),
    }
    is_poisoned = any(event.kind == "afflicted" for event in scene.events)
    answer = (
        ("both" if is_poisoned else "damage") if _lost(scene, 1) else "status" if is_poisoned else "nothing"
    )
    slip = _("Ward stops damage, not statuses. Winning the check is enough for the poison.")
    working = narrate(scene, "damaged", "afflicted")
    return Exercise(
        "occult.status-at-zero", question, answer, working, options, {"nothing": slip, "damage": slip}
    )


def _tanking(
    random: Random, rulings: Rulings, rule: str, asked: str, skill: str, ally: int | None = None
) -> Exercise:
    ward, size = random.randint(2, 4), random.randint(3, 4)
    encounter = _encounter("firestorm", rulings).with_combatant("Goro", ward=ward, hp=60, skills=[skill])
    encounter = replace(encounter, combatants=encounter.combatants[:size] + encounter.combatants[-1:])
    scene = Scene(encounter).declare("Witch", "Hellfire").react("Goro", skill, ally)
    roll = _damage_roll(scene.resolve(attack=11, defense=4, damage=random.randint(5, 11)))
    answer, once = _lost(scene, 0), actual_damage(roll, ward, 0)
    shares = answer // once
    slips = {
        once * (shares - 1): _("Count their own share as well as those they take over."),
        actual_damage(roll * shares, ward, 0): _("Ward comes off each share, not once off the total."),
        roll * shares: _("Ward still counts, on every share."),
    }
    question = rich(
        asked, name=name_of(encounter, 0), ally=name_of(encounter, 1), size=size, roll=roll, ward=ward
    )
    own = [
        e
        for e in scene.events
        if e.kind in ("cover", "redirect") or (e.kind == "damaged" and e.facts["who"] == 0)
    ]
    working = tag("ol.tf-log", log_items(own, encounter, ()))
    return Exercise(rule, question, answer, working, mistakes=_slips(answer, slips))


def covering(random: Random, rulings: Rulings) -> Exercise:
    asked = _(
        "An attack on everyone hits the whole party of {size}, with a damage roll of {roll}. {name}, who "
        "has ward {ward}, covers {ally}. How much HP does {name} lose?"
    )
    return _tanking(random, rulings, "occult.cover", asked, "Bodyguard", 1)


def redirecting(random: Random, rulings: Rulings) -> Exercise:
    asked = _(
        "{name}, who has ward {ward}, is one of a party of {size}, and redirects an attack on everyone. "
        "Every share hits, with a damage roll of {roll}. How much HP does {name} lose?"
    )
    return _tanking(random, rulings, "occult.redirect", asked, "Lightning Rod")


def exercises() -> dict[str, ExerciseKind]:
    return {
        "reach": ExerciseKind(_.later("Who is in reach?"), "round", reach),
        "combining": ExerciseKind(_.later("What may be combined?"), "declarations", combining),
        "late-modifier": ExerciseKind(_.later("After hearing a reaction"), "reactions", late_modifier),
        "curse-defense": ExerciseKind(_.later("Resisting a curse"), "damage", curse_defense),
        "margin": ExerciseKind(_.later("From hit to HP"), "damage", margin),
        "zero-damage": ExerciseKind(_.later("Poison against a strong ward"), "damage", zero_damage),
        "covering": ExerciseKind(_.later("The price of covering"), "covering", covering),
        "redirecting": ExerciseKind(_.later("Taking it for everyone"), "covering", redirecting),
    }
