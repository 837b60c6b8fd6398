"""Opening a fight on the fight page from another page."""

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.fight import Fight
from threefronts.rules.core.players import players_group
from threefronts.rules.files.saved_fight import write_fight
from threefronts.widgets.kit.panel import Panel
from threefronts.widgets.rulebook import page_href


def handoff_key(game_id: str) -> str:
    """It belongs to one tab, so that a fight page open in another does not take the fight."""
    return f"tab:handoff.{game_id}"


def first_seats(encounter: AnyEncounter) -> set[int]:
    """Whom the reader plays at first: the players."""
    return set(encounter.members[players_group(encounter)])


def hand_over(panel: Panel, fight: Fight) -> None:
    """Go to the fight page and open `fight` there, new or already played."""
    game_id = fight.encounter.game_id
    panel.store(handoff_key(game_id), write_fight(fight))
    panel.go_to(page_href(game_id, "fight"))
