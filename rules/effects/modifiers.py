"""What each modifier makes of a check or of some damage. Play, odds and tactics all ask here."""

from typing import TypeVar

Number = TypeVar("Number", int, float)


def modified(does: str, value: Number, amount: Number) -> Number:
    match does:
        case "bonus":
            return value + amount
        case "more_damage":
            return max(value + amount, 0)
        case "less_damage":
            return max(value - max(amount, 0), 0)
    return max(value * amount // 100, 0)
