"""An action declaration: the skills declared together, and what they add up to."""

from functools import reduce
from operator import add

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.memory import remembered
from threefronts.rules.effects.words import ATTACK, DEFENSE
from threefronts.rules.occult.formulas import OPPOSED_STATS
from threefronts.rules.occult.part import as_dice
from threefronts.rules.occult.skill import Skill


class Declaration:
    """A combined attack makes one check, of its first attack's kind, and adds up everything else.

    With no skills, it is a proposal to the GM.
    """

    def __init__(self, *skills: Skill) -> None:
        self.skills = skills
        self.moves = tuple(skill.move for skill in skills)
        self.attacks = [skill for skill in skills if skill.role == "attack"]
        parts, attacks = [skill.part for skill in skills], [skill.part for skill in self.attacks]
        self.kind = attacks[0].what if attacks else ""
        """physical or curse; empty if it is no attack."""
        self.attack_stat, usual_defense = OPPOSED_STATS.get(self.kind, ("", ""))
        self.defense_stat = (attacks and attacks[0].defense) or usual_defense
        self.sure = any(part.sure for part in parts if part not in attacks[1:])
        self.check = sum(part.check for part in parts)
        rolls = [(skill, effect, effect.amount) for skill in skills for effect in skill.part.rolls]
        dice = [as_dice(amount) for _skill, _effect, amount in rolls if amount and not amount.names]
        self.dice = reduce(add, dice, Dice(())) if any(attack.amount for attack in attacks) else None
        """The damage roll, but for `reckoned`. None if it deals no damage."""
        self.reckoned = [(skill, effect) for skill, effect, amount in rolls if amount and amount.names]
        """The parts of the roll that use stats."""
        self.statuses = {effect.what: (skill, effect) for skill in skills for effect in skill.part.statuses}
        self.everyone = any(part.everyone for part in parts)
        self.direct = any(part.direct for part in parts)
        self.with_effects = [skill for skill in skills if skill.fired_effects]
        self.with_conditions = [skill for skill in skills if skill.part.conditions]
        tags = (self.kind, *(tag for skill in skills for tag in skill.tag_words))
        self.tags, self.defense_tags = (ATTACK, *tags) if attacks else tags, (DEFENSE, *tags)


declare = remembered(Declaration)
