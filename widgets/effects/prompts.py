"""What effects ask: whether to use a skill now, and the dice of an amount."""

from threefronts.rules.core.table import NOBODY
from threefronts.rules.core.tape import Question
from threefronts.rules.effects import words
from threefronts.rules.effects.choices import Chance, Hold, Invoke
from threefronts.rules.effects.state import EffectsState
from threefronts.rules.language import Catalog
from threefronts.widgets.effects.words import number, wording_for

_ = Catalog(__name__)

_HAPPENING = {
    words.BEFORE_CHECK: _.later("{who} is about to make a check."),
    words.AFTER_CHECK: _.later("{who}'s check comes to {value}."),
    words.DEALING_DAMAGE: _.later("{who} is about to deal {value} damage."),
    words.TAKING_DAMAGE: _.later("{who} is about to take {value} damage, with {hp} {health}."),
    words.HIT: _.later("{who} has hit for {value} damage."),
    words.HURT: _.later("{who} has taken {value} damage, and has {hp} {health} left."),
    words.HALF_HP: _.later("{who} is down to {hp} {health}."),
    words.FALL: _.later("{who} has fallen."),
    words.FIGHT_START: _.later("The fight begins."),
    words.TURN_START: _.later("A new {cycle} begins."),
    words.TURN_END: _.later("The {cycle} is ending."),
    words.GO_START: _.later("{who}'s {go} begins."),
    words.GO_END: _.later("{who}'s {go} is ending."),
}
_WITH_AN_OPPONENT = {
    words.BEFORE_CHECK: _.later("{who} is about to make a check against {other}."),
    words.AFTER_CHECK: _.later("{who}'s check against {other} comes to {value}."),
    words.DEALING_DAMAGE: _.later("{who} is about to deal {value} damage to {other}."),
    words.HIT: _.later("{who} has hit {other} for {value} damage."),
}
_OF_A_CHECK = (words.BEFORE_CHECK, words.AFTER_CHECK)


def ask(question: Question, state: EffectsState) -> str:
    name, wording = state.encounter.combatants[question.who].name, wording_for(state.encounter)
    if question.dice:
        told = {"dice": question.dice, "source": wording.source(state.chain[-1].source), "name": name}
        return _("Roll {dice} for {name} ({source}).", **told)
    chance: Chance = question.about
    if chance.is_optional:
        asked = _("Does {name} use a skill?", name=name)
    else:
        asked = _("Whom does {name} pick?", name=name)
    return _("{first} {second}", first=_happening(chance), second=asked)


def _happening(chance: Chance) -> str:
    state, occasion = chance.state, chance.occasion
    names, vocabulary = [one.name for one in state.encounter.combatants], state.vocabulary
    told = {"who": names[occasion.who], **vocabulary.nouns}
    if occasion.moment not in _HAPPENING:
        return _("{moment}:", moment=vocabulary.moments[occasion.moment].clause(**told))
    sentence = _HAPPENING[occasion.moment]
    if occasion.other != NOBODY:
        sentence = _WITH_AN_OPPONENT.get(occasion.moment, sentence)
    if occasion.moment in _OF_A_CHECK and words.DEFENSE in occasion.tags and occasion.other != NOBODY:
        is_made = occasion.moment == words.AFTER_CHECK
        sentence = (
            _.later("{who}'s defense against {other} comes to {value}.")
            if is_made
            else _.later("{who} is about to defend against {other}.")
        )
    text = sentence(
        other=names[occasion.other], value=number(occasion.value), hp=state.hp[occasion.who], **told
    )
    if occasion.moment in _OF_A_CHECK and not {words.ATTACK, words.DEFENSE} & {*occasion.tags}:
        for label in filter(None, map(vocabulary.tags.get, occasion.tags[:1])):
            text = _("{first} {second}", first=text, second=_("It is for {purpose}.", purpose=label))
    if occasion.against is not None:
        opposed = _("The opposing result is {result}.", result=number(occasion.against))
    elif occasion.moment == words.BEFORE_CHECK and occasion.value:
        opposed = _("Effects add {bonus} so far.", bonus=number(occasion.value))
    else:
        return text
    return _("{first} {second}", first=text, second=opposed)


def name_move(state: EffectsState, move: Invoke | Hold) -> tuple[str, str]:
    if isinstance(move, Hold):
        return "", _("Not now")
    label = wording_for(state.encounter).source(move.skill) + (f" ×{move.times}" if move.times > 1 else "")
    if move.target is not None:
        label = f"{label} → {state.encounter.combatants[move.target].name}"
    return _("Skills"), label
