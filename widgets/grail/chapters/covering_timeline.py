"""Three turns in which one ally keeps trying to cover another, and the goes that it costs."""

from dataclasses import replace

from threefronts.rules.core.kinds import Flag, Whole
from threefronts.rules.core.table import Event
from threefronts.rules.grail.moves import Attack
from threefronts.rules.grail.refusals import cover_refusal
from threefronts.rules.grail.scene import Scene
from threefronts.rules.language import Catalog
from threefronts.rules.samples import sample
from threefronts.widgets.game_panel import GamePanel
from threefronts.widgets.grail.board import hue
from threefronts.widgets.grail.cast import for_a_story
from threefronts.widgets.kit.controls import chip, figures, heading, segmented, switch
from threefronts.widgets.kit.markup import Child, rich, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.narration import why_not

_ = Catalog(__name__)

_GUARD, _WARD, _ENEMY = 0, 1, 3
_RED, _BLUE = 0, 1
_TURNS = 3
_ENEMY_PLAN = {_ENEMY: Attack("physical", _WARD)}
_ATTACK_DICE = (7, 10)


class CoveringTimeline(GamePanel):
    game_id = "grail"
    follows = ("damage",)
    has_caveat = True

    def __init__(self) -> None:
        self.first = [_RED, _BLUE, _RED]
        self.covers = [True, True, False]
        super().__init__()

    @action
    def set_first(self, turn: int, side: int) -> None:
        self.first[Whole(0, _TURNS - 1).read(turn)] = Whole(_RED, _BLUE).read(side)

    @action
    def set_cover(self, turn: int, covers: bool) -> None:
        self.covers[Whole(0, _TURNS - 1).read(turn)] = Flag().read(covers)

    def render(self) -> Child:
        scene = Scene(
            replace(sample("grail", "shield"), rulings=replace(for_a_story(self.rulings), no_limit=True))
        )
        guard, ward, enemy = (scene.encounter.combatants[who] for who in (_GUARD, _WARD, _ENEMY))
        turns = [self._turn(scene, turn) for turn in range(_TURNS)]
        lost = sum(event.kind == "go-lost" for event in scene.events)
        totals = figures(
            (_("Goes lost"), lost),
            *(
                (_("HP lost by {name}", name=c.name), c.hp - scene.state.hp[who])
                for who, c in ((_GUARD, guard), (_WARD, ward))
            ),
        )
        hint = _(
            "{enemy} hits {target} once a turn, in a fight with no limit. "
            "Choose who goes first, and when {name} covers.",
            enemy=enemy.name,
            target=ward.name,
            name=guard.name,
        )
        return [
            heading(_("What Covering costs"), hint),
            tag("ol.tf-grail-timeline", turns),
            tag("div", totals, role="status"),
        ]

    def _turn(self, scene: Scene, turn: int) -> Child:
        scene.initiative([16, 2] if self.first[turn] == _RED else [2, 16])
        goes = [
            self._own_go(scene) if side == _RED else self._enemy_go(scene, self.covers[turn])
            for side in scene.state.order
        ]
        sides = {side: scene.state.side_name(side) for side in (_RED, _BLUE)}
        return tag(
            "li",
            tag("p.tf-title", _("Turn {turn}", turn=turn + 1)),
            segmented(
                _("First in turn {turn}", turn=turn + 1), self.first[turn], sides, act("set_first", turn)
            ),
            switch(_("Cover in turn {turn}", turn=turn + 1), self.covers[turn], act("set_cover", turn)),
            goes,
        )

    def _play_go(self, scene: Scene, cover: int | None = None) -> dict[str, Event]:
        before = len(scene.events)
        scene.step(_ATTACK_DICE, cover, _ENEMY_PLAN)
        while scene.state.going:
            scene.step()
        return {event.kind: event for event in scene.events[before:]}

    def _own_go(self, scene: Scene) -> Child:
        is_lost = "go-lost" in self._play_go(scene)
        said = _("{name} loses this go to Covering.") if is_lost else _("{name} acts as usual.")
        content = tag("p", rich(said, name=tag("b", scene.encounter.combatants[_GUARD].name)))
        return self._card(scene, _RED, content, is_lost)

    def _enemy_go(self, scene: Scene, covers: bool) -> Child:
        refusal = cover_refusal(scene.state, _GUARD, _WARD) if covers else None
        events = self._play_go(scene, _GUARD if covers else None)
        damage = events["damage"].facts
        name = tag("b", scene.encounter.combatants[damage["who"]].name)
        said = _("{name} covers, and takes {amount}.") if "cover" in events else _("{name} takes {amount}.")
        content = [
            tag("p", rich(said, name=name, amount=damage["amount"])),
            "cover" in events and chip(_("Next go lost"), "warn"),
            tag("p.tf-hint", why_not(refusal, scene.encounter)) if refusal else None,
        ]
        return self._card(scene, _BLUE, content)

    def _card(self, scene: Scene, side: int, content: Child, skipped: bool = False) -> Child:
        name, look = scene.state.side_name(side), skipped and "tf-grail-skipped"
        return tag(".tf-grail-go", tag("b", name), content, style=hue(side, name), class_=look)
