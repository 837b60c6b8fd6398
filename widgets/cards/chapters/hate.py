"""The hate ledger: deal damage and heal it, and see whom each monster turns on."""

from threefronts.rules.cards.hate import prey_of
from threefronts.rules.cards.scene import Scene
from threefronts.rules.core.kinds import Whole
from threefronts.rules.language import Catalog
from threefronts.widgets.cards.board import formations, hate_table
from threefronts.widgets.cards.chapters.panel import CardsPanel
from threefronts.widgets.cards.tables import targets
from threefronts.widgets.kit.controls import button, columns, controls, heading, select, slider
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.narration import log_items

_ = Catalog(__name__)

_AMOUNT = Whole(1, 15)


class HateLedger(CardsPanel):
    follows = ("hate", "overkill_hate", "empty_rows")

    def begin(self) -> None:
        self.scene = Scene(self.encounter)
        self.character, self.monster = self.encounter.who("Ben"), self.encounter.who("Goblin")
        self.amount = 5
        self.news: Child = None

    @action
    def reset(self) -> None:
        self.begin()

    @action
    def choose(self, who: int) -> None:
        fighter = self.scene.state.roster[self.someone(who)]
        if fighter.is_enemy:
            self.monster = fighter.who
        else:
            self.character = fighter.who

    @action
    def set_amount(self, amount: int) -> None:
        self.amount = _AMOUNT.read(amount)

    @action
    def hit(self) -> None:
        self._tell(self.scene.hit(self.character, self.monster, self.amount))

    @action
    def hit_back(self) -> None:
        self._tell(self.scene.hit(self.monster, self._victim(), self.amount))

    @action
    def heal(self) -> None:
        self._tell(self.scene.restore(self.character, self._patient(), self.amount))

    def _victim(self) -> int:
        """Where hate does not decide, the GM picks the chosen character."""
        prey = prey_of(self.scene.state, self.monster)
        return prey.target if prey else self.character

    def _patient(self) -> int:
        return max(self.scene.state.layout.sides["party"], key=self.scene.lost, default=self.character)

    def _tell(self, scene: Scene) -> None:
        self.news = log_items(scene.events, self.encounter, ())
        scene.events.clear()
        for who in (self.character, self.monster):
            if not scene.state.is_standing(who):
                self.choose(next(iter(scene.state.layout.allies(who)), who))

    def render(self) -> Child:
        state = self.scene.state
        return [
            heading(
                _("Whom does each monster attack?"), _("Deal some damage, heal some, and watch the arrows.")
            ),
            formations(state),
            None if state.over else tag(".tf-stack", self._controls(), data_key="controls"),
            tag("ol.tf-log", self.news, aria_live="polite", data_key="news"),
            columns(hate_table(state), targets(state)),
            controls(button(_("Start over"), act("reset"), data_focus=True)),
        ]

    def _controls(self) -> Child:
        state, everyone = self.scene.state, self.encounter.combatants
        character, monster, patient = (
            everyone[self.character].name,
            everyone[self.monster].name,
            self._patient(),
        )
        fighter = state.roster[self.monster]
        is_stuck = fighter.follows_hate and not prey_of(state, self.monster)
        return [
            controls(
                select(
                    _("Character"), self.character, self.names(state.layout.sides["party"]), act("choose")
                ),
                select(_("Monster"), self.monster, self.names(state.layout.sides["enemy"]), act("choose")),
                slider(_("Amount"), self.amount, _AMOUNT.low, _AMOUNT.high, act("set_amount")),
            ),
            controls(
                button(_("{who} hits {target}", who=character, target=monster), act("hit"), primary=True),
                button(
                    _("{who} hits {target}", who=monster, target=everyone[self._victim()].name),
                    act("hit_back"),
                    disabled=is_stuck,
                ),
                button(
                    _("{who} heals {ally}", who=character, ally=everyone[patient].name),
                    act("heal"),
                    disabled=not self.scene.lost(patient),
                ),
            ),
        ]
