"""What the card game's chapter widgets share."""

from collections.abc import Iterable

from threefronts.rules.cards.roster import CardsEncounter
from threefronts.rules.core.kinds import Whole
from threefronts.rules.samples import sample
from threefronts.widgets.game_panel import GamePanel, edition_rulings


class CardsPanel(GamePanel):
    """A subclass gives `begin`, which sets up its opening position from `self.encounter`."""

    game_id = "cards"
    sample_name = "example"

    def __init__(self) -> None:
        self.encounter: CardsEncounter = sample("cards", self.sample_name).under(edition_rulings("cards"))
        self.begin()
        super().__init__()

    def begin(self) -> None:
        raise NotImplementedError

    def rulings_changed(self) -> None:
        self.encounter = self.ruled(self.encounter)
        self.begin()

    def someone(self, who: object) -> int:
        """A combatant's index as the page sent it, checked."""
        return Whole(0, len(self.encounter.combatants) - 1).read(who)

    def names(self, some: Iterable[int]) -> dict[int, str]:
        return {who: self.encounter.combatants[who].name for who in some}
