"""What the fight table's toolbar opens. The controls call `FightTable`'s actions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.fight import Fight
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.state import State
from threefronts.rules.files.document import read_document
from threefronts.rules.files.fight_format_1 import waiting_corrections
from threefronts.rules.language import Catalog, comma
from threefronts.rules.samples import library_encounters, sample, sample_names
from threefronts.widgets.difficulty import difficulty_chip
from threefronts.widgets.edition import EDITION
from threefronts.widgets.fight.asking import asking_settings
from threefronts.widgets.fight.shelf import Copy, Shelf
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.controls import (
    button,
    chip,
    controls,
    heading,
    segmented,
    switch,
    verdict,
)
from threefronts.widgets.kit.markup import Child, rich, tag
from threefronts.widgets.kit.panel import act
from threefronts.widgets.rulebook import page_href, rulebook_for

_ = Catalog(__name__)


def offered_encounters(game_id: str) -> list[tuple[AnyEncounter, Child]]:
    """The edition's own encounters and then the samples, each with its badge."""
    own = [read_document(document) for document in EDITION.encounters if document.get("game") == game_id]
    samples = (
        (sample(game_id, name), difficulty_chip(difficulty))
        for name, difficulty in library_encounters(game_id).items()
    )
    return [*((encounter, chip(_("From your GM"))) for encounter in own), *samples]


def teams_of(state: State) -> Mapping[str, list[int]]:
    teams: defaultdict[str, list[int]] = defaultdict(list)
    for who in range(len(state.encounter.combatants)):
        teams[state.team_of(who)].append(who)
    return dict(teams)


def fights_drawer(game_id: str, shelf: Shelf) -> Child:
    picks = (
        tag(
            "button.tf-fight-pick",
            tag("span.tf-fight-pick-title", tag("b", encounter.title or _("Untitled")), " ", badge),
            tag("span.tf-hint", " · ".join(_line_up(encounter))),
            type="button",
            data_act=act("start", number),
        )
        for number, (encounter, badge) in enumerate(offered_encounters(game_id))
    )
    prep_desk = tag("a", _("prep desk"), href=page_href(game_id, "prep"))
    earlier = earlier_fights(game_id, shelf)
    return [
        heading(_("Start a fight"), rich(_("Or build your own on the {prep_desk}."), prep_desk=prep_desk)),
        tag(".tf-fight-picks", picks),
        earlier and [heading(_("Earlier fights"), _("Kept in this browser, as you left them.")), earlier],
    ]


def _line_up(encounter: AnyEncounter) -> list[str]:
    teams = dict.fromkeys(one.team for one in encounter.combatants)
    return [comma().join(one.name for one in encounter.combatants if one.team == team) for team in teams]


def earlier_fights(game_id: str, shelf: Shelf) -> Child:
    names = sample_names(game_id)

    def title(copy: Copy) -> str:
        name = str(copy.facts.get("named_after"))
        return sample(game_id, name).title if name in names else copy.title

    return shelf.listing("reopen", "discard", _progress, title)


def _progress(copy: Copy) -> Child:
    if copy.facts.get("over"):
        return _("Finished")
    return _("At step {number}", number=copy.facts["step"]) if copy.facts.get("step") else _("At the start")


def players_drawer(fight: Fight) -> Child:
    teams = (_team(fight, team, members) for team, members in teams_of(fight.state).items())
    hint = _("You choose for the fighters that are ticked. Tactics choose for the rest.")
    asking = fight.game.arena and asking_settings(fight)
    return [heading(_("Who plays whom"), hint), tag(".tf-fight-teams", teams), asking]


def _team(fight: Fight, team: str, members: list[int]) -> Child:
    """Someone summoned has no seat of their own."""
    guide = guide_for(fight.encounter.game_id)
    members = list(dict.fromkeys(map(fight.state.seat_of, members)))
    seats = (
        button(
            [
                who in fight.controlled and tag("span", "✓", aria_hidden=True),
                fight.encounter.combatants[who].name,
            ],
            act("control", [who], who not in fight.controlled),
            aria_pressed=who in fight.controlled,
        )
        for who in members
    )
    tactics = fight.tactics_name(members[0])
    notes = rulebook_for(fight.encounter.game_id).tactics
    names = {name: notes[name].title for name in game_of(fight.encounter).tactics}
    return tag(
        ".tf-stack",
        switch(
            tag("b", guide.name_team(team)), fight.controlled.issuperset(members), act("control", members)
        ),
        tag(".tf-fight-seats", seats, data_arrows=True),
        len(names) > 1 and segmented(_("Tactics"), tactics, names, act("set_tactics", team)),
        tag("p.tf-hint", notes[tactics].text),
        role="group",
        aria_label=guide.name_team(team),
    )


def real_table_drawer(fight: Fight) -> Child:
    hint = _("Use this page as a tracker. Entering what really fell also hands you every fighter's choices.")
    figures = guide_for(fight.encounter.game_id).types_figures and switch(
        _("Type in check results and damage"), "entered" in fight.typed, act("track", "figures")
    )
    chance = switch(
        _("Enter the cards and dice that really fell"), "roll" in fight.typed, act("track", "chance")
    )
    anyway = fight.state.draws_are_real and tag(
        "p.tf-hint", _("You chose to hold real cards, so this fight asks for each one either way.")
    )
    return [heading(_("At a real table"), hint), controls(chance, figures), anyway]


def waiting_notice(fight: Fight) -> Child:
    """Says that a correction made in the middle of a step is not lost."""
    names = dict.fromkeys(fight.encounter.combatants[entry.who].name for entry in waiting_corrections(fight))
    note = _("Your correction to {names} takes effect when this step ends.", names=comma().join(names))
    return tag("div", verdict(note, tone="warn"), data_key="waiting") if names else None
