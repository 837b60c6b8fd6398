"""Exercises on what beginners get wrong. A Scene plays each one out to find its answer."""

from dataclasses import replace
from random import Random

from threefronts.rules.core.table import Event
from threefronts.rules.grail.moves import Attack, Flee
from threefronts.rules.grail.refusals import action_refusal
from threefronts.rules.grail.roster import GrailEncounter, turn_limit
from threefronts.rules.grail.rulings import Rulings
from threefronts.rules.grail.scene import Scene
from threefronts.rules.language import Catalog
from threefronts.widgets.grail.cast import (
    HORSE_LORD,
    KNIGHT,
    MAIDEN,
    NOA,
    RAIDERS,
    bridge,
    crowd,
    for_a_story,
    warband,
)
from threefronts.widgets.guide import Exercise, ExerciseKind
from threefronts.widgets.kit.markup import Child, join, rich, tag
from threefronts.widgets.narration import narrate

_ = Catalog(__name__)


def _names(encounter: GrailEncounter, **roles: int) -> dict[str, Child]:
    return {role: tag("b", encounter.combatants[who].name) for role, who in roles.items()}


def _last(scene: Scene, kind: str) -> Event:
    return next(event for event in reversed(scene.events) if event.kind == kind)


def _slips(answer: int | str, *slips: tuple[int | str, Child]) -> dict[int | str, Child]:
    return {wrong: why for wrong, why in slips if wrong != answer}


def _turns(random: Random, rulings: Rulings) -> Exercise:
    count = random.choice((2, 2, 3, 4, 5, 7, 9))
    encounter = crowd(count, 0, rulings)
    worked = turn_limit(encounter)
    question = _(
        "{count} factions fight, none of them allied. How many turns can the fight last?", count=count
    )
    options: dict[str, Child] = {str(n): _.plural("{count} turn", "{count} turns", n) for n in range(2, 6)}
    options["endless"] = _("Until only one faction is left")
    answer = "endless" if rulings.no_limit else str(worked.result)
    if rulings.no_limit:
        return Exercise("grail.no-limit", question, answer, _("This fight has no turn limit."), options)
    other = turn_limit(
        encounter.with_rulings(turn_rounding="down" if rulings.turn_rounding == "up" else "up")
    )
    mistakes = _slips(
        answer,
        ("endless", _("A fight is not to the death. The clock ends it unless the limit is lifted.")),
        ("5", _("The limit is never more than four turns.")),
        (str(other.result), _("That is what the other rounding gives.")),
    )
    return Exercise("grail.turn-limit", question, answer, worked, options, mistakes)


def _second_turn(random: Random, rulings: Rulings) -> Exercise:
    encounter = warband(for_a_story(rulings))
    # A gap of three or more is never a tie between these two.
    gap, low = random.randint(3, 6), random.randint(4, 8)
    dice = [low, low + gap] if random.random() < 0.7 else [low + gap, low]
    scene = Scene(encounter).initiative([15, 3])
    scene.events.clear()
    scene.initiative(dice)
    red, blue = encounter.combatants[KNIGHT], encounter.combatants[HORSE_LORD]
    question = _(
        "{red} won the initiative in turn 1, by a mile. As turn 2 opens, {red} (agility {red_agility}) "
        "has {red_dice} on the dice and {blue} (agility {blue_agility}) has {blue_dice}. Who goes first?",
        red=red.faction,
        blue=blue.faction,
        red_agility=red.agility,
        blue_agility=blue.agility,
        red_dice=dice[0],
        blue_dice=dice[1],
    )
    answer = str(scene.state.order[0])
    mistakes = _slips(answer, ("0", _("Last turn's result is gone. Initiative is rolled anew every turn.")))
    options = {str(side): scene.state.side_name(side) for side in scene.state.every_side()}
    return Exercise("grail.initiative", question, answer, narrate(scene), options, mistakes)


def _may_flee(random: Random, rulings: Rulings) -> Exercise:
    scene = Scene(warband(for_a_story(rulings)))
    deed = random.choice(("attack", "support", "move"))
    if deed == "attack":
        scene.physical(MAIDEN, HORSE_LORD, [2, 16])
        said = _("{ally} attacks and misses. May {name}, in the same faction and in front, now try to flee?")
    elif deed == "support":
        scene.support(MAIDEN, NOA)
        said = _("{ally} gives Support. May {name}, in the same faction and in front, now try to flee?")
    else:
        scene.move(MAIDEN, "main")
        said = _(
            "{ally} moves as a main action. May {name}, in the same faction and in front, now try to flee?"
        )
    answer = "no" if action_refusal(scene.state, KNIGHT, Flee()) else "yes"
    scene.flee(KNIGHT, pursued=False)
    mistakes = _slips(
        answer,
        ("yes", _("A faction cannot fight with one character and run with another.")),
        ("no", _("Only attacks and Support bar fleeing. Moving does not.")),
    )
    question = rich(said, **_names(scene.encounter, ally=MAIDEN, name=KNIGHT))
    options = {"yes": _("Yes"), "no": _("No")}
    working = narrate(scene, "attack", "support", "move", "refused", "flee")
    return Exercise("grail.flee", question, answer, working, options, mistakes)


def _support_sum(random: Random, rulings: Rulings) -> Exercise:
    first, second = random.sample(range(2, 8), 2)
    how = random.choice(("in time", "from the rear", "too late"))
    encounter = warband(for_a_story(rulings)).with_combatant(MAIDEN, strength=first)
    encounter = encounter.with_combatant(
        NOA, strength=second, row="rear" if how == "from the rear" else "front"
    )
    scene = Scene(encounter).support(MAIDEN, KNIGHT)
    if how != "too late":
        scene.support(NOA, KNIGHT)
    scene.physical(KNIGHT, HORSE_LORD, [9, 9])
    if how == "too late":
        scene.support(NOA, KNIGHT)
        said = _("{name} makes a physical attack. Then {other} (strength {second}) gives Support too.")
        slip = _("Support given after the attack adds nothing to it.")
    elif how == "from the rear":
        said = _("So does {other} (strength {second}), from the rear. Then {name} makes a physical attack.")
        slip = _("Support is a main action, so it cannot be given from the rear.")
    else:
        said = _("So does {other} (strength {second}), also in front. Then {name} makes a physical attack.")
        slip = _("Both count: this book rules that Support adds up.")
    values = _names(encounter, name=KNIGHT, ally=MAIDEN, other=NOA) | {"first": first, "second": second}
    sentences = (
        _("{ally} (strength {first}) supports {name} from the front."),
        said,
        _("How much does Support add to that attack?"),
    )
    answer = _last(scene, "supported").facts["amount"]
    question = join([rich(sentence, **values), " "] for sentence in sentences)
    mistakes = _slips(answer, (first, slip), (first + second, slip))
    working = narrate(scene, "support", "refused", "attack", "supported")
    return Exercise("grail.support", question, answer, working, mistakes=mistakes)


def _trooper_half(random: Random, rulings: Rulings) -> Exercise:
    scene = Scene(warband(for_a_story(rulings))).troopers(
        KNIGHT, RAIDERS, [random.randint(9, 16), 16, random.randint(4, 8)]
    )
    [worked] = _last(scene, "halved").sums
    full, answer = worked.values["damage"], worked.result
    question = rich(
        _(
            "{name} makes a Trooper Attack on two troopers. "
            "An ordinary attack would deal {amount} to {target}. How much does this one deal?"
        ),
        **_names(scene.encounter, name=KNIGHT, target=RAIDERS[1]),
        amount=full,
    )
    mistakes = _slips(
        answer,
        (full, _("Each target of a Trooper Attack takes half.")),
        (full - answer, _("This book rounds the half down.")),
        (answer // 2, _("The damage is halved once, not twice.")),
    )
    return Exercise("grail.trooper-attack", question, answer, worked, mistakes=mistakes, has_caveat=True)


def _who_is_hurt(random: Random, rulings: Rulings) -> Exercise:
    scene, covers = Scene(warband(for_a_story(rulings))), random.random() < 0.4
    if covers:
        said = _("{enemy} hits {name} for {amount}, and {ally} declares Covering. Who loses the HP?")
    else:
        scene.support(MAIDEN, KNIGHT)
        said = _("{ally} supports {name}. Then {enemy} hits {name} for {amount}. Who loses the HP?")
    scene.physical(
        HORSE_LORD, KNIGHT, [random.randint(10, 16), random.randint(2, 8)], MAIDEN if covers else None
    )
    damage = _last(scene, "damage").facts
    names = _names(scene.encounter, name=KNIGHT, ally=MAIDEN, enemy=HORSE_LORD)
    options = {str(KNIGHT): names["name"], str(MAIDEN): names["ally"], "both": _("They share it")}
    answer = str(damage["who"])
    why = _(
        "Support strengthens an ally's attacks and stops nothing. Covering takes all of an ally's damage."
    )
    mistakes = _slips(answer, *((option, why) for option in options))
    question = rich(said, **names, amount=damage["amount"])
    working = narrate(scene, "support", "cover", "damage")
    return Exercise("grail.covering", question, answer, working, options, mistakes, has_caveat=True)


def _goes_left(random: Random, rulings: Rulings) -> Exercise:
    scene = Scene(warband(replace(for_a_story(rulings), no_limit=True)))
    turns, red_first = random.randint(2, 4), random.random() < 0.6
    blow = {HORSE_LORD: Attack("physical", KNIGHT)}
    for turn in range(turns):
        scene.initiative([16, 2] if red_first else [2, 16])
        while scene.state.turn_is_open:
            scene.step([11, 8], MAIDEN, {} if turn else blow)
    if red_first:
        said = _("In turn 1, {name} has a go and later covers an ally. The fight lasts {turns} turns.")
    else:
        said = _("In turn 1, {name} covers an ally before having a go. The fight lasts {turns} turns.")
    asked = _("With no more Covering, in how many of them does {name} get to act?")
    names = _names(scene.encounter, name=MAIDEN)
    answer = sum(event.kind == "nothing" and event.facts["who"] == MAIDEN for event in scene.events)
    mistakes = _slips(
        answer,
        (turns, _("Covering costs the next go, even when that falls in a new turn.")),
        (turns - 2, _("Covering costs one go only.")),
    )
    question = [rich(said, **names, turns=turns), " ", rich(asked, **names)]
    return Exercise(
        "grail.covering", question, answer, narrate(scene, "turn", "cover", "go-lost"), mistakes=mistakes
    )


def _after_the_ambush(random: Random, rulings: Rulings) -> Exercise:
    encounter = bridge(for_a_story(rulings))
    who, victim = random.choice(((0, 2), (0, 3), (2, 0), (2, 1)))
    scene = Scene(encounter).betray(who, victim, [random.randint(5, 11), random.randint(8, 12)])
    options = {"0": _("Nothing: the go is over"), "1": _("Only the sub action"), "2": _("Both actions")}
    answer = str(sum(who not in spent for spent in (scene.state.sub_actions, scene.state.main_actions)))
    question = rich(
        _("{name} opens a go by betraying {target}. When the ambush phase ends, what does {name} have left?"),
        **_names(encounter, name=who, target=victim),
    )
    why = _("The ambush is a phase of its own. It uses no action and no turn.")
    mistakes = _slips(answer, *((option, why) for option in options))
    return Exercise(
        "grail.betrayal", question, answer, narrate(scene, "betray", "ambush", "resume"), options, mistakes
    )


def exercises() -> dict[str, ExerciseKind]:
    return {
        "turn-limit": ExerciseKind(_.later("How long is the fight?"), "clock", _turns),
        "second-turn": ExerciseKind(_.later("Who goes first now?"), "clock", _second_turn),
        "may-flee": ExerciseKind(_.later("Can they still run?"), "actions", _may_flee),
        "support-sum": ExerciseKind(_.later("Which Support counts?"), "attacks", _support_sum),
        "trooper-half": ExerciseKind(_.later("Two troopers at once"), "attacks", _trooper_half),
        "who-is-hurt": ExerciseKind(_.later("Support or Covering?"), "covering", _who_is_hurt),
        "goes-left": ExerciseKind(_.later("The price of Covering"), "covering", _goes_left),
        "after-the-ambush": ExerciseKind(_.later("After the ambush"), "betrayal", _after_the_ambush),
    }
