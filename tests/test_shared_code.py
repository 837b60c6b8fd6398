"""Shared code knows a game only through its manifest."""

import re
from pathlib import Path

import pytest

from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.kinds import OneOf
from threefronts.rules.core.registry import game_ids, games
from threefronts.rules.effects.amount import ROLES
from threefronts.rules.effects.combatant import EffectKeys
from threefronts.rules.effects.effect import TARGETS, Effect
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.words import TAGS, VERBS

ROOT = Path(__file__).parent.parent
# The guide compares the games, and the starter's examples have to be of some game.
NOT_SHARED = {*game_ids(), "guide", "starter", "vendor"}
COMMON_KEYS = {"name", "hp", "skills", *keys_of(EffectKeys)}
EFFECT_WORDS = {"effects", *keys_of(CommonSkill), *keys_of(Effect), *ROLES, *TAGS, *TARGETS, *VERBS}
# Words that shared code has its own use for, as in a question's kind or the JSON of an attack.
HOMONYMS = {"kind", "type", "status", "damage", "effect", "dice", "role", "action"}
# HTML attributes, a tag of a workbook's XML, and the kit's tones, which are colors.
NOT_OF_A_GAME = re.compile(r"""\b(scope|type|role)="\w+"|case "row":|.*\b(tone|\w*TONES)\b.*""")
PLAIN_ENGLISH_IDS = {"cards"}


def lines_that_match(pattern, *suffixes):
    return [
        f"{path.relative_to(ROOT)}:{number}: {line.strip()}"
        for package in ("rules", "widgets", "book")
        for path in sorted((ROOT / package).rglob("*"))
        if path.suffix in suffixes and NOT_SHARED.isdisjoint(path.relative_to(ROOT).parts)
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if re.search(pattern, NOT_OF_A_GAME.sub("", line) if path.suffix == ".py" else line)
    ]


@pytest.mark.parametrize("game", games(), ids=lambda game: game.id)
def test_no_shared_file_names_a_game(game):
    as_a_name = rf"""["'`./]{game.id}["'./]|(part|door|tf)-{game.id}\b"""
    pattern = rf"(?i){as_a_name if game.id in PLAIN_ENGLISH_IDS else game.id}|{game.name.english}"
    assert lines_that_match(pattern, ".py", ".js", ".css", ".html", ".toml") == []


@pytest.mark.parametrize("game", games(), ids=lambda game: game.id)
def test_no_shared_python_names_a_games_keys_or_their_values(game):
    keys = keys_of(game.combatant_type)
    values = (code for key in keys.values() if isinstance(key.kind, OneOf) for code in key.kind.labels)
    others = (name for record in (game.skill_type, game.rulings_type) if record for name in keys_of(record))
    words = {*keys, *values, *others, *game.attack_types} - COMMON_KEYS - EFFECT_WORDS - HOMONYMS
    quoted, stats = "|".join(words), "|".join(words & keys.keys())
    coined = "|".join(word for word in words if "_" in word) or "(?!)"
    assert lines_that_match(rf"""["']({quoted})["']|[\w)\]]\.({stats})\b|\b({coined})\b""", ".py") == []
