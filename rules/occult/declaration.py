"""An action declaration: the skills declared together, and what they add up to."""

from functools import reduce
from operator import add

from threefronts.rules.core.memory import remembered
from threefronts.rules.occult.formulas import OPPOSED_STATS
from threefronts.rules.occult.skill import Skill


class Declaration:
    """A combined attack makes one check, of its first attack's kind, and adds up everything else.

    With no skills, it is a proposal to the GM.
    """

    def __init__(self, *skills: Skill) -> None:
        self.skills = skills
        self.moves = tuple(skill.move for skill in skills)
        self.attacks = attacks = [skill for skill in skills if skill.role == "attack"]
        self.kind = attacks[0].effect if attacks else ""
        """physical or curse; empty if it is no attack."""
        self.attack_stat, usual_defense = OPPOSED_STATS.get(self.kind, ("", ""))
        self.defense_stat = (attacks and attacks[0].defense) or usual_defense
        self.sure = bool(attacks) and attacks[0].sure
        self.check = sum(skill.check for skill in skills)
        rolls = [skill.dice for skill in skills if skill.dice]
        self.dice = reduce(add, rolls) if any(attack.dice for attack in attacks) else None
        self.statuses = tuple(dict.fromkeys(skill.status for skill in skills if skill.status))
        self.everyone = any(skill.everyone for skill in skills)
        self.direct = any(attack.direct for attack in attacks)


declare = remembered(Declaration)
