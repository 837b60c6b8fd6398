"""The reach board: pick an attacker and a range, rearrange or knock out fighters, and see who can be hit."""

from threefronts.rules.cards.formation import rearrange
from threefronts.rules.cards.reach import behind, distance_between, in_reach
from threefronts.rules.cards.roster import MAGIC_RANGE
from threefronts.rules.cards.scene import Scene
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.kinds import OneOf, Whole
from threefronts.rules.core.table import Event
from threefronts.rules.language import Catalog, comma
from threefronts.widgets.cards.chapters.panel import CardsPanel
from threefronts.widgets.cards.grid import Cell, empty_cell, grid, occupants, token
from threefronts.widgets.cards.log import named
from threefronts.widgets.kit.controls import button, controls, heading, segmented, slider, verdict
from threefronts.widgets.kit.markup import Child, rich, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.narration import log_items

_ = Catalog(__name__)

_RANGE = Whole(1, 5)
_ATTACKS = {"physical": _.later("Weapon"), "magic": _.later("Magic"), "line": _.later("Line spell")}
_TOOLS = {"pick": _.later("Make attacker"), "move": _.later("Move"), "drop": _.later("Knock out")}
_HINTS = {
    "pick": _.later("Pick any fighter as the attacker, then slide the range."),
    "move": _.later("Pick a fighter, then an empty cell on the same side. With a mouse you can also drag."),
    "drop": _.later("Pick a fighter to knock out. Try emptying a front row."),
}


class ReachBoard(CardsPanel):
    follows = ("empty_rows",)

    def begin(self) -> None:
        self.scene = Scene(self.encounter)
        self.ranges = [one.range for one in self.encounter.combatants]
        self.attacker = self.encounter.who("Chie")
        self.attack, self.tool = "physical", "pick"
        self.news: list[Event] = []

    @action
    def reset(self) -> None:
        self.begin()

    @action
    def set_range(self, value: int) -> None:
        self.ranges[self.attacker], self.attack = _RANGE.read(value), "physical"

    @action
    def set_attack(self, attack: str) -> None:
        self.attack = OneOf(_ATTACKS).read(attack)

    @action
    def set_tool(self, tool: str) -> None:
        self.tool = OneOf(_TOOLS).read(tool)

    @action
    def touch(self, who: int) -> None:
        who = self.someone(who)
        if self.tool == "drop":
            self._set_hp(who, 0)
        elif self.state.is_standing(who):
            self.attacker, self.news = who, []

    @action
    def revive(self, who: int) -> None:
        who = self.someone(who)
        self._set_hp(who, self.state.roster[who].max_hp)

    @action
    def place(self, side: str, row: int, lane: int, who: int) -> None:
        rearrange(self.state, self.someone(who), side, row, lane)
        self.news = []

    def _set_hp(self, who: int, hp: int) -> None:
        self.scene.events.clear()
        state = self.scene.set_hp(who, hp).state
        self.news = [event for event in self.scene.events if event.kind == "collapse"]
        if not state.is_standing(self.attacker):
            standing = state.layout.allies(self.attacker) + state.layout.foes(self.attacker)
            self.attacker = next(iter(standing), self.attacker)

    @property
    def state(self) -> CardsState:
        return self.scene.state

    @property
    def reach(self) -> int:
        return self.ranges[self.attacker] if self.attack == "physical" else MAGIC_RANGE

    def render(self) -> Child:
        state = self.state
        reached = in_reach(state.layout, self.attacker, self.reach)
        lined = (
            {who for target in reached for who in behind(state.layout, target)}
            if self.attack == "line"
            else set()
        )
        revivals = [
            button(_("Bring back {name}", name=one.name), act("revive", who))
            for who, one in enumerate(self.encounter.combatants)
            if not state.is_standing(who)
        ]
        return [
            heading(_("Who can reach whom?"), _HINTS[self.tool]),
            controls(
                slider(_("Range"), self.reach, _RANGE.low, _RANGE.high, act("set_range")),
                segmented(_("Attack with"), self.attack, _ATTACKS, act("set_attack")),
            ),
            self._grid(reached, lined),
            controls(
                segmented(_("Picking a fighter will"), self.tool, _TOOLS, act("set_tool")),
                button(_("Start over"), act("reset")),
                revivals,
            ),
            verdict(self._conclusion(reached, lined), tone="good" if reached else "plain"),
            tag("ul.tf-cards-sums", self._sums(reached)),
        ]

    def _grid(self, reached: list[int], lined: set[int]) -> Child:
        state, standing = self.state, occupants(self.state)
        side = self.encounter.combatants[self.attacker].side
        rows = {state.row[who] for who in reached}
        lanes = {state.lane[who] for who in reached}

        def fill(cell: Cell) -> Child:
            if (who := standing.get(cell)) is not None:
                return self._piece(who, who in reached, who in lined)
            is_open = self.tool == "move" and cell[0] == side
            return empty_cell(cell, act("place", *cell, self.attacker)) if is_open else None

        def lit(cell: Cell) -> bool:
            on_line = self.attack == "line" and cell[2] in lanes
            return cell[0] != side and (cell[1] <= max(rows, default=0) or on_line)

        return grid(fill, lit=lit, drop=lambda cell: act("place", *cell))

    def _piece(self, who: int, is_reached: bool, is_lined: bool) -> Child:
        look, note = "", ""
        if who == self.attacker:
            look, note = "active", _("Range {range}", range=self.reach)
        elif who in self.state.roster[self.attacker].foes:
            distance = distance_between(self.state.layout, self.attacker, who).result
            look = "hit" if is_reached or is_lined else "faint"
            note = ("✓ " if is_reached else "✗ ") + _("Distance {distance}", distance=distance)
            if is_lined and not is_reached:
                note = "✓ " + _("On the line")
        return token(
            self.encounter.combatants[who],
            tag("span.tf-cards-note", note),
            look=look,
            data_act=act("touch", who),
            aria_pressed=who == self.attacker,
            draggable="true",
            data_drag=who,
        )

    def _conclusion(self, reached: list[int], lined: set[int]) -> Child:
        encounter = self.encounter
        if self.state.over:
            return _("One side has nobody left. Bring someone back, or start over.")
        who, names = named(encounter, self.attacker), comma().join(self.names(reached).values())
        if not reached:
            sentence = rich(_("At range {range}, {who} can reach nobody."), range=self.reach, who=who)
        else:
            sentence = rich(
                _("At range {range}, {who} can reach: {names}."),
                range=self.reach,
                who=who,
                names=tag("b", names),
            )
        lines = (
            tag(
                "p",
                _(
                    "Aimed at {target}, the spell also covers: {names}.",
                    target=name,
                    names=comma().join(rest.values()),
                ),
            )
            for target, name in self.names(reached).items()
            if lined and (rest := self.names(behind(self.state.layout, target)))
        )
        news = tag("ul.tf-log", log_items(self.news, encounter, ())) if self.news else None
        return [news, tag("p", sentence), lines]

    def _sums(self, reached: list[int]) -> Child:
        """One for each row that holds a foe."""
        state = self.state
        by_row = {state.row[foe]: foe for foe in state.layout.foes(self.attacker)}
        return [
            tag(
                "li",
                tag("b.tf-good", "✓", role="img", aria_label=_("In reach"))
                if foe in reached
                else tag("b.tf-plain", "✗", role="img", aria_label=_("Too far")),
                distance_between(state.layout, self.attacker, foe),
            )
            for _row, foe in sorted(by_row.items())
        ]
