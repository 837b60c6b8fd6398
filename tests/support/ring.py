"""The least game that takes up effects: each in turn rolls d6 + power against a d6, and a hit deals 5."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.game import Game
from threefronts.rules.core.keys import key, keys_of
from threefronts.rules.core.kinds import Names, Text, Whole
from threefronts.rules.core.move import Move
from threefronts.rules.core.scenario import end_cycle
from threefronts.rules.core.table import Decision, Offer
from threefronts.rules.core.teams import bring_in, check_two_teams, foes
from threefronts.rules.effects import moments, tactics
from threefronts.rules.effects.arena import Arena
from threefronts.rules.effects.choices import Invoke, action_offers
from threefronts.rules.effects.combatant import EffectKeys
from threefronts.rules.effects.occasion import Reroll
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.standing import is_targetable
from threefronts.rules.effects.state import EffectsState
from threefronts.rules.effects.validation import check_effects
from threefronts.rules.effects.vocabulary import Vocabulary
from threefronts.rules.language import Catalog

_ = Catalog("")
DIE, BLOW = Dice((6,)), 5


@dataclass(frozen=True, kw_only=True)
class Boxer(EffectKeys):
    name: str = key(Text(), _.later("Name"))
    team: str = key(Text(), _.later("Team"))
    hp: int = key(Whole(1, 9999), _.later("HP"))
    power: int = key(Whole(0, 99), _.later("Power"), 0)
    skills: tuple[str, ...] = key(Names(repeats=True), _.later("Skills"), ())

    @property
    def max_hp(self):
        return self.hp


VOCABULARY = Vocabulary(rule="ring.effects", stats={"power": keys_of(Boxer)["power"]})


@dataclass(frozen=True, kw_only=True)
class Skill(CommonSkill):
    vocabulary = VOCABULARY
    effects: tuple = VOCABULARY.effects_key()


@dataclass
class Ring(EffectsState):
    vocabulary = VOCABULARY
    up_next: int = 0


class Punch(Move, verb="punch"):
    foe: int


class Wait(Move, verb="wait"):
    pass


def targets(state, who):
    return [foe for foe in foes(state, who) if is_targetable(state, foe)]


def offers(state, who, about):
    return [*(Offer(Punch(foe)) for foe in targets(state, who)), *action_offers(state, who), Offer(Wait())]


ACTION = Decision("action", "ring.go", offers, Wait())


def step(state, table):
    everyone = range(len(state.hp))
    if not state.up_next:
        state.cycle += 1
        bring_in(state, table)
        moments.begin_turn(state, table, everyone)
    if state.up_next < len(state.hp):
        go(state, table, state.up_next)
    elif (who := moments.next_extra_go(state)) is not None:
        return go(state, table, who)
    else:
        moments.end_turn(state, table, everyone)
        end_cycle(state)
        state.up_next = -1
    state.up_next += 1
    return None


def go(state, table, who):
    if state.hp[who] and not state.over:
        if moments.begin_go(state, table, who) and state.hp[who] and not state.over:
            match table.choose(ACTION, who, None):
                case Punch(foe):
                    punch(state, table, who, foe)
                case Invoke() as move:
                    moments.take_action(state, table, who, move)
        moments.end_go(state, table, who)


def check(state, table, who, other, purpose, against=None):
    bonus = moments.before_check(state, table, who, other, purpose)
    dice = Dice(DIE.sides, bonus + state.sheets[who].power * (purpose == "attack"))
    roll = partial(table.roll, dice, purpose, who)
    reroll = partial(Reroll, roll, dice.distribution)
    return moments.after_check(state, table, who, other, roll(), against, reroll, purpose)


def punch(state, table, who, foe):
    attack = check(state, table, who, foe, "attack")
    if attack > check(state, table, foe, who, "defense", attack):
        damage = moments.before_damage(state, table, who, foe, BLOW, "attack")
        hurt(state, table, foe, damage, who)
        moments.after_damage(state, table, who, foe, damage, "attack")
        settle(state, table)


def hurt(state, table, who, damage, dealer):
    state.hp[who] = max(state.hp[who] - damage, 0)
    if not state.hp[who] and who not in state.fallen:
        state.fallen.append(who)


def heal(state, table, who, amount, healer):
    state.hp[who] += amount


def settle(state, table):
    teams = {state.team_of(who) for who, hp in enumerate(state.hp) if hp}
    state.over, state.winner = len(teams) < 2, next(iter(teams)) if len(teams) == 1 else None


def act(state, who, about):
    move, profit = tactics.best_action(state, who)
    if move and profit > BLOW / 2:
        return move
    return next(map(Punch, state.by_preference(targets(state, who))), Wait())


def check_encounter(encounter):
    check_two_teams(encounter)
    check_effects(encounter, VOCABULARY)


GAME = Game(
    id="ring",
    name=_.later("Ring"),
    guide="",
    book="",
    samples=Path(__file__).with_name("no samples"),
    combatant_type=Boxer,
    skill_type=Skill,
    state_type=Ring,
    step=step,
    check=check_encounter,
    arena=Arena(hurt=hurt, heal=heal, settle=settle),
    admit=lambda state, table, who: settle(state, table),
    tactics={"sensible": {"action": act, tactics.DECISION: tactics.sensible}},
)
