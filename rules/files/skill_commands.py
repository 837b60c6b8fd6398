"""What a piece's chat palette and memo say of its skills, in any game whose skills are made of effects."""

from collections.abc import Iterator

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.palette import SAY, BeyondBCDice, Command, Token, for_bcdice
from threefronts.rules.effects.amount import Amount, Name
from threefronts.rules.effects.effect import Effect
from threefronts.rules.effects.in_play import in_play
from threefronts.rules.effects.playbook import playbook_of
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.vocabulary import Vocabulary
from threefronts.rules.effects.wording import Wording
from threefronts.rules.effects.words import ALWAYS
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


class SkillCommands:
    def __init__(self, encounter: AnyEncounter, who: int, token: Token, vocabulary: Vocabulary) -> None:
        self._encounter, self._token, self._vocabulary = encounter, token, vocabulary
        self._wording, self._playbook = Wording(encounter, vocabulary), playbook_of(encounter, vocabulary)
        self._who, self._held = who, encounter.skills[who]
        self._skills: list[CommonSkill] = in_play(encounter, self._held)

    def counters(self) -> dict[str, int]:
        """By label."""
        return {self._wording.word(name): count for name, count in self._playbook.counters[self._who].items()}

    def memo(self) -> Iterator[str]:
        for skill in self._skills:
            copies = self._held.count(skill)
            yield self._told(skill, self._wording.description(skill), f" ×{copies}" * (copies > 1))

    def commands(self) -> Iterator[Command]:
        """A line for each bonus and each amount to work out, and one that declares the skill.

        That one opens with its cost, or else with a mark: a skill's name could be taken for a command.
        """
        for skill in self._skills:
            label = self._encounter.skill_label(skill.name)
            in_the_games = {roll.upper() for roll, comment in self._token.commands if label in comment}
            rolls = [
                Command(roll, self._told(skill, self._wording.sentence(effect)))
                for effect in skill.all_effects
                if (roll := self._roll(skill, effect)) and roll not in in_the_games
            ]
            if skill in self._held and (
                skill.text or skill.cost or skill.uses or len(rolls) < len(skill.effects)
            ):
                price = f" ({self._wording.cost(skill.cost, skill.currency)})" if skill.cost else ""
                roll = f"C({skill.cost})" if skill.cost else SAY
                yield Command(roll, self._told(skill, self._wording.description(skill), price))
            yield from rolls

    def _told(self, skill: CommonSkill, text: str, after_name: str = "") -> str:
        label = self._encounter.skill_label(skill.name) + after_name
        return _("{label}: {value}", label=label, value=text) if text else label

    def _roll(self, skill: CommonSkill, effect: Effect) -> str:
        """Blank if there is nothing to roll or add, or if it hangs on what a piece cannot know."""
        amount, is_modifier = effect.amount, self._vocabulary.verbs[effect.does].works == "modifier"
        if not amount or not (amount.atoms or is_modifier) or (effect.when, effect.does) == (ALWAYS, "stat"):
            return ""
        try:
            # The stats in a status are those of whoever bears it.
            return "" if amount.names and skill not in self._held else self._written(amount)
        except BeyondBCDice:
            return ""

    def _written(self, amount: Amount) -> str:
        texts, figures = dict[str, str](), dict[str, int]()
        for term, atom in zip(amount.formula.terms, amount.atoms, strict=True):
            if isinstance(atom, Dice):
                texts[term] = str(atom).upper()
            else:
                figures[term] = self._figure(atom)
                texts[term] = f"{{{atom.word}}}" if atom.word in self._token.stats else str(figures[term])
        text = for_bcdice(amount.formula.expression, texts, figures)
        return text if amount.dice else f"C({text})"

    def _figure(self, name: Name) -> int:
        """One of the holder's stats, as the fight begins."""
        sheet = self._playbook.sheets[self._who]
        own = (self._vocabulary.canonical(typed) for typed, _value in sheet.own_stats.items)
        if name.role not in ("", "self") or name.word not in {"max_hp", *self._vocabulary.stats, *own}:
            raise BeyondBCDice
        return self._playbook.stat(sheet, name.word)
