"""Combatants as pieces for the online tables CCFOLIA and Udonarium."""

import io
import json
import unicodedata
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import Key, key_word, keys_of
from threefronts.rules.core.kinds import OneOf, fold
from threefronts.rules.core.palette import Token
from threefronts.rules.core.registry import game_of
from threefronts.rules.files.skill_commands import SkillCommands
from threefronts.rules.language import Catalog, fill

_ = Catalog(__name__)

# Palettes have no escape for braces, and Udonarium expands the full-width ones too.
_INERT_BRACES = str.maketrans("{}｛｝", "❴❵❴❵")
_OF_ANY_PIECE = ("name", "size")
"""Udonarium's own labels, which a reference would find first."""
_GRID_PIXELS = 50
_PIECES_A_LINE = 10


class _Piece(NamedTuple):
    name: str
    memo: str
    initiative: int
    resources: Mapping[str, tuple[int, int]]
    """What is left of each, and its full amount."""
    stats: Mapping[str, str]
    palette: str


def _piece(encounter: AnyEncounter, who: int) -> _Piece:
    """A token with its stats under the labels that the reader sees."""
    game = game_of(encounter)
    if not game.token:
        raise InputError(_("{game} has no pieces for online tables.", game=game.name))
    token, keys = game.token(encounter, who), keys_of(game.combatant_type)
    if vocabulary := getattr(game.skill_type, "vocabulary", None):
        token = _with_skills(token, SkillCommands(encounter, who, token, vocabulary), keys)
    resources = {fold(label): label for label in token.resources}
    stats: dict[str, str] = {}
    references: dict[str, str] = {}
    for name, value in token.stats.items():
        key = keys.get(name)
        # Udonarium narrows full-width letters in a reference before it looks the label up.
        label = unicodedata.normalize("NFKC", key_word(name, key) if key else name)
        reference = "{" + resources.get(fold(label), label) + "}"
        references[name] = str(value) if fold(label) in _OF_ANY_PIECE else reference
        if fold(label) not in resources:
            stats[label] = str(key.kind.labels[str(value)] if key and isinstance(key.kind, OneOf) else value)
    lines = (
        " ".join([fill(roll, references), *comment.translate(_INERT_BRACES).split()])
        for roll, comment in token.commands
    )
    caveat = game.caveat_under(encounter.rulings)
    memo = "\n".join(filter(None, [token.memo, str(caveat or ""), encounter.combatants[who].notes]))
    gauges = {label: (full, full) for label, full in token.resources.items()}
    if (wounded := encounter.combatants[who]).current_hp is not None:
        gauges[next(iter(gauges))] = wounded.starting_hp, wounded.max_hp
    if vocabulary:
        labels = {vocabulary.canonical(label): label for label in gauges}
        for name, left in wounded.current_counters.items:
            if label := labels.get(vocabulary.canonical(name), ""):
                gauges[label] = left, max(left, gauges[label][1])
    return _Piece(token.name, memo, token.initiative, gauges, stats, "\n".join(lines))


def _with_skills(token: Token, skills: SkillCommands, keys: Mapping[str, Key]) -> Token:
    # A counter under a label that the piece has already would be found in its place.
    taken = {*map(fold, (*token.resources, *token.stats, *_OF_ANY_PIECE))}
    taken |= {fold(keys[name].label) for name in token.stats if name in keys}
    counters = {label: count for label, count in skills.counters().items() if fold(label) not in taken}
    return replace(
        token,
        resources={**token.resources, **counters},
        commands=[*token.commands, *dict.fromkeys(skills.commands())],
        memo="\n".join(filter(None, [token.memo, *skills.memo()])),
    )


def ccfolia_character(encounter: AnyEncounter, who: int) -> str:
    """One line to paste into a CCFOLIA room."""
    piece = _piece(encounter, who)
    data = {
        "name": piece.name,
        "memo": piece.memo,
        "initiative": piece.initiative,
        "status": [
            {"label": label, "value": left, "max": full} for label, (left, full) in piece.resources.items()
        ],
        "params": [{"label": label, "value": value} for label, value in piece.stats.items()],
        "commands": piece.palette,
    }
    return json.dumps({"kind": "character", "data": data}, ensure_ascii=False)


def udonarium_archive(encounter: AnyEncounter) -> bytes:
    """A zip to drop on an Udonarium table. It holds a file a piece: a saved room would replace the table."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for who in range(len(encounter.combatants)):
            entry = zipfile.ZipInfo(f"data-{who + 1}.xml" if who else "data.xml")
            archive.writestr(entry, _udonarium_character(encounter, who), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _udonarium_character(encounter: AnyEncounter, who: int) -> bytes:
    piece = _piece(encounter, who)
    y, x = (str(2 * _GRID_PIXELS * place) for place in divmod(who, _PIECES_A_LINE))
    character = Element("character", {"location.name": "table", "location.x": x, "location.y": y})
    root = _data(character, "character")
    _data(_data(root, "image"), "imageIdentifier", type="image")
    common = _data(root, "common")
    _data(common, "name", piece.name)
    _data(common, "size", "1")
    detail = _data(root, "detail")
    resources = _data(detail, _("Resources"))
    for label, (left, full) in piece.resources.items():
        _data(resources, label, str(full), type="numberResource", currentValue=str(left))
    stats = _data(detail, _("Stats"))
    for label, value in piece.stats.items():
        _data(stats, label, value)
    if piece.memo:
        _data(_data(detail, _("Information")), _("Notes"), piece.memo, type="note")
    SubElement(character, "chat-palette", dicebot="DiceBot").text = piece.palette
    xml: bytes = tostring(character, encoding="utf-8", xml_declaration=True)
    return xml


def _data(parent: Element, name: str, text: str | None = None, **attributes: str) -> Element:
    element = SubElement(parent, "data", {"name": name, **attributes})
    element.text = text
    return element
