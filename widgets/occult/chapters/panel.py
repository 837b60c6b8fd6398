"""What the Occult game's chapter widgets share."""

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.kinds import OneOf
from threefronts.rules.language import Catalog
from threefronts.rules.occult.roster import OccultEncounter
from threefronts.rules.occult.rulings import Rulings
from threefronts.rules.samples import sample
from threefronts.widgets.game_panel import GamePanel
from threefronts.widgets.kit.controls import segmented, slider, text_box
from threefronts.widgets.kit.markup import Child
from threefronts.widgets.kit.panel import act, action, setting

_ = Catalog(__name__)


class OccultPanel(GamePanel):
    game_id = "occult"

    def __init__(self, sample_name: str, **traits: object) -> None:
        self.sample: OccultEncounter = sample("occult", sample_name)
        self.tried: dict[str, str] = {}
        """Rulings that the reader is trying out in this widget alone."""
        super().__init__(**traits)

    @property
    def scene(self) -> OccultEncounter:
        return self.ruled(self.sample).with_rulings(**self.tried)

    def rulings_changed(self) -> None:
        self.tried = {}

    @action
    def try_ruling(self, name: str, value: str) -> None:
        self.sample.with_rulings(**{name: value})
        self.tried[name] = value

    def ruling_picker(self, name: str) -> Child:
        key = keys_of(Rulings)[name]
        options = key.kind.labels if isinstance(key.kind, OneOf) else {}
        return segmented(str(key.label), getattr(self.scene.rulings, name), options, act("try_ruling", name))

    def trait_slider(self, label: str, name: str) -> Child:
        trait = self.traits()[name]
        return slider(label, getattr(self, name), trait.min, trait.max, setting(name))


def dice_box(dice: Dice) -> Child:
    """Calls the action `set_dice(text)`."""
    return text_box(_("Damage dice"), dice, act("set_dice"), size=9, spellcheck="false")
