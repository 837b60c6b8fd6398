"""What a character may choose to do."""

from threefronts.rules.core.move import Move


class Attack(Move, verb="attack"):
    """A basic attack, physical or curse."""

    kind: str


class Use(Move, verb="use"):
    skill: str
    aim: int | None = None
    """For a reaction: the ally to cover, or the number of the reaction to cancel, counted from 1."""


class Give(Move, verb="give"):
    item: str


class Propose(Move, verb="propose"):
    pass


class Target(Move, verb="target"):
    foe: int


class Ally(Move, verb="ally"):
    ally: int


class ChangeRow(Move, verb="move"):
    ally: int


class Done(Move, verb="done"):
    pass


class Pass(Move, verb="pass"):
    pass


DONE, PASS = Done(), Pass()
