"""The chance of lasting through a turn of fleeing."""

from threefronts.rules.cards.odds import damage_in_a_turn
from threefronts.rules.cards.roster import roster_of
from threefronts.rules.core.kinds import Whole
from threefronts.rules.language import Catalog
from threefronts.widgets.cards.chapters.panel import CardsPanel
from threefronts.widgets.kit.charts import column_chart
from threefronts.widgets.kit.controls import controls, figures, heading, select, slider, switch
from threefronts.widgets.kit.markup import Child, percent, tag
from threefronts.widgets.kit.panel import act, action

_ = Catalog(__name__)


class EscapeOdds(CardsPanel):
    follows = ("card_values", "jokers", "defense_joker")

    def begin(self) -> None:
        self.runner, self.hp = self.encounter.who("Ben"), 10
        self.chasers = {self.encounter.who("Goblin"), self.encounter.who("Ogre")}

    @action
    def set_runner(self, who: int) -> None:
        self.runner = self.someone(who)
        self.hp = min(self.hp, self.encounter.combatants[self.runner].max_hp)

    @action
    def set_hp(self, hp: int) -> None:
        self.hp = Whole(1, self.encounter.combatants[self.runner].max_hp).read(hp)

    @action
    def set_chaser(self, who: int, attacks: bool) -> None:
        (self.chasers.add if attacks else self.chasers.discard)(self.someone(who))

    def render(self) -> Child:
        fighters = roster_of(self.encounter)
        runner, chasers = fighters[self.runner], [fighters[who] for who in sorted(self.chasers)]
        halved, whole = (damage_in_a_turn(chasers, runner, is_halved) for is_halved in (True, False))
        by_hp = {hp: 1 - halved.at_least(hp) for hp in range(1, runner.max_hp + 1)}
        switches = (
            switch(name, who in self.chasers, act("set_chaser", who))
            for who, name in self.names(runner.foes).items()
        )
        return [
            heading(_("Will you get away?"), _("Set your HP, and who gets to attack you this turn.")),
            controls(
                select(_("Character"), self.runner, self.names(runner.allies), act("set_runner")),
                slider(_("HP left"), self.hp, 1, runner.max_hp, act("set_hp")),
            ),
            tag(".tf-controls", switches, role="group", aria_label=_("Attackers")),
            tag(
                "div",
                figures(
                    (_("Chance to escape"), percent(by_hp[self.hp])),
                    (_("With Getaway"), percent(1 - whole.at_least(self.hp))),
                    (_("Average damage"), f"{float(halved.mean):.1f}"),
                ),
                role="status",
            ),
            column_chart(_("Chance to escape, by HP left"), by_hp, marked=self.hp),
            tag("p.tf-hint", _("Each attack is counted as if from a full deck.")),
        ]
