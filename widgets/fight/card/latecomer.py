"""Someone who joins in mid-fight: a blank, another of those here, or a sample."""

from collections.abc import Mapping
from typing import Any

from threefronts.rules.core.common_keys import entrance_keys
from threefronts.rules.core.fight import Fight
from threefronts.rules.core.keys import keys_of, read_record, write_record
from threefronts.rules.core.kinds import OneOf, Text, Whole
from threefronts.rules.core.players import players_group
from threefronts.rules.effects.summoning import blank_beside
from threefronts.rules.language import Catalog
from threefronts.rules.prep.ladders import free_name
from threefronts.rules.samples import library_combatants
from threefronts.widgets.fight.card.view import HEALTH, View, cell, submit
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.controls import button, text_box
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act

_ = Catalog(__name__)

BLANK = "blank"
_BLANK_HP = 10
_SHELVES = {"opponent": _.later("Sample opponent: {name}"), "character": _.later("Sample character: {name}")}


def latecomer_pane(fight: Fight, view: View) -> Child:
    models = _models(fight)
    labels = {BLANK: _("A blank")} | {source: label for source, (label, _model) in models.items()}
    source, source_menu = view.menu("source", _("Who"), labels)
    model = models[source][1] if source != BLANK else None
    keys = keys_of(fight.game.combatant_type)
    group, group_menu = view.menu(f"group-{source}", keys[fight.game.group_key].label, _groups(fight, model))
    usual = _values(fight, model, group)
    menus = {
        name: view.menu(f"{name}-{source}", keys[name].label, _options(keys[name].kind, usual.get(name)))
        for name in fight.game.opening_keys
    }
    taken = [one.name for one in fight.encounter.combatants]
    name = text_box(_("Name"), free_name(usual["name"], taken), None, name="name", required=True)
    hp = text_box(keys["hp"].label, usual["hp"], None, name="hp", required=True, inputmode="numeric")
    return tag(
        "form.tf-card-row",
        source_menu,
        group_menu,
        [menu for _picked, menu in menus.values()],
        cell("name", name, is_wide=True),
        cell("hp", hp),
        tag(
            ".tf-card-row.tf-card-whole",
            submit(_("Bring in"), class_="tf-primary"),
            button(_("Back"), act("choose", "pane", HEALTH)),
            data_key="buttons",
        ),
        data_act=act("bring_in", source, group, {name: picked for name, (picked, _menu) in menus.items()}),
    )


def latecomer(fight: Fight, source: str, group: str, given: Mapping[str, object]) -> Any:
    models = _models(fight)
    model = models[source][1] if source in models else None
    return read_record(fight.game.combatant_type, _values(fight, model, group) | dict(given))


def _models(fight: Fight) -> dict[str, tuple[str, Any]]:
    """By source, its label and its sheet."""
    models = {
        f"{shelf}-{number}": (label(name=one.name), one)
        for shelf, label in _SHELVES.items()
        for number, one in enumerate(library_combatants(fight.game.id, shelf))
    }
    here = enumerate(fight.encounter.combatants)
    return {f"here-{who}": (_("Another {name}", name=one.name), one) for who, one in here} | models


def _groups(fight: Fight, model: Any) -> dict[str, str]:
    """The model's own first, and else the players' opponents. Blank stands for a new one."""
    encounter, key = fight.encounter, fight.game.group_key
    players, own = players_group(encounter), getattr(model, key, None)
    groups = sorted(encounter.groups, key=lambda group: (group != own, group == players))
    named = {group: guide_for(encounter.game_id).name_team(group) for group in groups}
    is_free = isinstance(keys_of(fight.game.combatant_type)[key].kind, Text)
    return named | ({"": _("One of their own")} if is_free else {})


def _values(fight: Fight, model: Any, group: str) -> dict[str, Any]:
    encounter, game = fight.encounter, fight.game
    friend = encounter.members.get(group, (0,))[-1]
    blank = {**game.arena.summoned(encounter.combatants[friend]), "name": _("Latecomer"), "hp": _BLANK_HP}
    values = blank_beside(encounter, friend, blank)
    allegiance = {name: values.get(name) for name in (game.group_key, *game.allied_by)}
    if model:
        values = write_record(model) | {name: getattr(model, name) for name in game.opening_keys}
        values |= dict.fromkeys(entrance_keys(model)) | {"hp": model.max_hp}
    if group not in encounter.groups:
        taken = {one.team for one in encounter.combatants}.union(encounter.groups)
        allegiance = dict.fromkeys(allegiance) | {game.group_key: free_name(_("Newcomers"), taken)}
    return values | allegiance


def _options(kind: object, usual: object) -> dict[object, Child]:
    """Those of a key that says where or as what someone enters, the usual one first."""
    options: dict[object, Child] = {usual: str(usual)} if usual is not None else {}
    if isinstance(kind, OneOf):
        options |= kind.labels.items()
    elif isinstance(kind, Whole):
        options |= {value: value for value in range(kind.low, kind.high + 1)}
    return options or {None: "—"}
