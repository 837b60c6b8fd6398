"""Round trips of what each format holds, and palettes run by the real BCDice engine."""

import csv
import io
import json
import re
import subprocess
import unicodedata
import zipfile
from dataclasses import replace
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from tests.support.encounters import reference, under_each_ruling
from tests.support.random_skills import with_random_skills
from threefronts.rules import sample
from threefronts.rules.core.keys import changed, keys_of
from threefronts.rules.core.kinds import Whole
from threefronts.rules.core.registry import game_by_id, game_ids, game_of
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.files.export import export, template
from threefronts.rules.files.load import read_encounter
from threefronts.rules.language import LANGUAGES, speaking
from threefronts.rules.samples import library_combatants, sample_names

BCDICE = Path(__file__).parents[2] / "support" / "bcdice.js"
AWKWARD = ["<b>", "=1+1", "{HP}", "$x$", "'=1", '@a, "b"; c', "-1 ｛HP｝", "]]>&amp;"]
each_game = pytest.mark.parametrize("game_id", game_ids())


def reloaded(exported):
    return read_encounter(exported.filename, exported.content, report=lambda report: None)


def awkward(game_id):
    """Awkward names on the combatants, and on an own copy of every skill."""
    encounter = reference(game_id)
    skills = tuple(
        changed(skill, name=f"{{HP}} ｛HP｝ <b>{n}") for n, skill in enumerate(encounter.built_in_skills)
    )
    encounter = replace(encounter, title="../<b>", own_skills=skills)
    for who, name in enumerate(AWKWARD):
        encounter = encounter.with_combatant(who, name=name)
    return encounter.with_combatant(0, skills=[skill.name for skill in skills[:30]])


def ccfolia(encounter):
    return [json.loads(line) for line in export(encounter, "ccfolia").content.decode().splitlines()]


def udonarium(encounter):
    archive = zipfile.ZipFile(io.BytesIO(export(encounter, "udonarium").content))
    assert archive.namelist()[0] == "data.xml"
    return [ElementTree.fromstring(archive.read(name)) for name in archive.namelist()]


def ccfolia_lines(encounter):
    for character in ccfolia(encounter):
        data = character["data"]
        values = {entry["label"]: str(entry["value"]) for entry in data["params"] + data["status"]}
        yield from re.sub(r"\{([^{}]+)\}", lambda match: values[match[1]], data["commands"]).splitlines()  # noqa: B023


def udonarium_lines(encounter):
    for character in udonarium(encounter):
        values = {data.get("name"): data.text for data in reversed(list(character.iter("data")))}
        palette = character.findtext("chat-palette")
        for reference_, name in re.findall(r"([{｛]([^{}｛｝]+)[}｝])", palette):
            palette = palette.replace(reference_, values[unicodedata.normalize("NFKC", name)])
        yield from palette.splitlines()


@each_game
def test_toml_holds_everything(game_id):
    samples = [sample(game_id, name) for name in sample_names(game_id)]
    for encounter in [awkward(game_id), *samples, *under_each_ruling(reference(game_id))]:
        exported = export(encounter, "toml")
        assert (reloaded(exported), exported.left_out) == (encounter, [])
        assert reloaded(exported).fixed_rulings == encounter.fixed_rulings


@each_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_sheet_holds_the_combatants(game_id, language):
    def held(encounter):
        pairs = zip(encounter.combatants, encounter.skills, strict=True)
        return [
            (replace(c, skills=()), [s for s in own if s not in encounter.own_skills]) for c, own in pairs
        ]

    with speaking(language):
        encounters = [sample(game_id, name) for name in sample_names(game_id)]
        sheets = [export(encounter, "csv") for encounter in encounters]
        assert reloaded(template(game_id)).game_id == game_id
    assert [held(reloaded(sheet)) for sheet in sheets] == [held(encounter) for encounter in encounters]


@each_game
def test_a_sheet_is_safe_in_excel_and_says_what_it_leaves_out(game_id):
    encounter = next(under_each_ruling(awkward(game_id)))
    exported = export(encounter, "csv")
    assert exported.filename == "b.csv"
    assert exported.content.startswith(b"\xef\xbb\xbfname,")
    names = [row[0] for row in csv.reader(io.StringIO(exported.content.decode("utf-8-sig")))]
    assert not any(name.startswith(("=", "+", "-", "@")) for name in names)
    assert [c.name for c in reloaded(exported).combatants[: len(AWKWARD)]] == AWKWARD
    rulings, skills = exported.left_out
    assert next(iter(encounter.fixed_rulings)) in rulings
    assert encounter.own_skills[0].name in skills
    assert export(reference(game_id), "csv").left_out == []


@each_game
def test_pieces_have_the_shape_that_each_table_wants(game_id):
    encounter = awkward(game_id)
    for combatant, pasted, xml in zip(
        encounter.combatants, ccfolia(encounter), udonarium(encounter), strict=True
    ):
        data, hp = pasted["data"], combatant.max_hp
        assert (pasted["kind"], data["name"], type(data["initiative"])) == ("character", combatant.name, int)
        assert data["status"][0] == {"label": "HP", "value": hp, "max": hp}
        assert {type(param["value"]) for param in data["params"]} == {str}
        assert [child.get("name") for child in xml.find("data[@name='character']")] == [
            "image",
            "common",
            "detail",
        ]
        assert xml.findtext(".//data[@name='common']/data[@name='name']") == combatant.name
        resource = xml.find(".//data[@name='HP'][@type='numberResource']")
        assert (resource.get("currentValue"), resource.text) == (str(hp), str(hp))
        assert xml.find("chat-palette").get("dicebot") == "DiceBot"


@pytest.mark.parametrize("game_id", ["occult", "grail"])
def test_a_name_in_a_palette_is_never_expanded(game_id):
    for lines in (ccfolia_lines, udonarium_lines):
        named = [line for line in lines(awkward(game_id)) if "<b>" in line]
        assert named
        assert all("❴HP❵ ❴HP❵ <b>" in line for line in named)


def palette_encounters(game_id):
    yield awkward(game_id)
    vocabulary, random = game_by_id(game_id).skill_type.vocabulary, Random(game_id)
    for _round in range(10):
        yield with_random_skills(random, vocabulary, write_document(reference(game_id)), read_document)
    base = reference(game_id)
    library = [*library_combatants(game_id, "character"), *library_combatants(game_id, "opponent")]
    keys = keys_of(game_of(base).combatant_type).items()
    lowest = {name: key.kind.low for name, key in keys if isinstance(key.kind, Whole) and key.default == 0}
    yield from under_each_ruling(replace(base, combatants=(*library, changed(library[0], **lowest))))
    for name in sample_names(game_id):
        yield from under_each_ruling(sample(game_id, name))


def bcdice(commands):
    run = subprocess.run(["node", BCDICE], input=json.dumps(commands), capture_output=True, encoding="utf-8")
    assert run.returncode == 0, f"Run `npm ci` in tests/ first.\n{run.stderr}"
    return json.loads(run.stdout)


def test_bcdice_accepts_every_palette_command():
    lines = set()
    for game_id in game_ids():
        for encounter in palette_encounters(game_id):
            lines.update(ccfolia_lines(encounter))
        for language in LANGUAGES:
            with speaking(language):
                assert list(udonarium_lines(awkward(game_id))) == list(ccfolia_lines(awkward(game_id)))
                lines.update(udonarium_lines(awkward(game_id)))
    commands = [*sorted(lines), "2D6>1D6"]
    answers = zip(commands, bcdice(commands), strict=True)
    said = [command for command in commands if command.startswith("▶ ")]
    assert said
    assert [command for command, answer in answers if answer is None] == [*said, "2D6>1D6"]


def with_skills(game_id, *skills, **values):
    document = write_document(sample(game_id, sample_names(game_id)[0]))
    document["combatant"][0] |= values | {"skills": [s["name"] for s in skills if not s.get("is_status")]}
    return read_document(document | {"skill": [*document.get("skill", ()), *skills]})


@each_game
def test_a_piece_carries_its_skills_text_bonuses_and_counters(game_id):
    lucky = {"when": "before_check", "does": "bonus", "amount": "1d4+honor"}
    burn = {"when": "turn_end", "does": "damage", "amount": "1d3", "to": "self"}
    brand = {"when": "hit", "does": "status", "what": "Alight", "to": "other"}
    encounter = with_skills(
        game_id,
        {"name": "Trick", "text": "Takes {HP}\n:HP-5 <b>", "cost": 2, "paid_in": "charges"},
        {"name": "2d6", "text": "Free."},
        {"name": "Lucky", "effects": [lucky, brand]},
        {"name": "Alight", "is_status": True, "effects": [burn]},
        counters="charges 3, name 1",
        own_stats="honor 2",
    )
    piece = ccfolia(encounter)[0]["data"]
    lines = piece["commands"].splitlines()
    assert "C(2) Trick (2 charges): Takes ❴HP❵ :HP-5 <b> Costs 2 charges." in lines
    assert any(line.startswith("1D4+2 Lucky: Just before the holder makes a check") for line in lines)
    assert "▶ 2d6: Free." in lines
    assert any(line.startswith("1D3 Alight: ") for line in lines)
    assert "Trick: Takes {HP}\n:HP-5 <b>" in piece["memo"]
    assert piece["status"][-1] == {"label": "charges", "value": 3, "max": 3}
    assert "Trick" not in json.dumps(ccfolia(encounter)[1:])


def test_bcdice_works_out_an_amount_as_the_engine_does():
    amounts = [
        "S/2",
        "ceil(S/2)",
        "-S",
        "3-(S-9)",
        "2*-S",
        "(S-9)/2",
        "min(2, S-9)*3",
        "3-low",
        "low*low",
        "-2",
    ]
    amounts += ["ceil((S-9)/2)", "-(S+1)/3", "1d2*0+S/2", "(1d2*0+low)/2", "1d2*0-max(low, -1)", "-1d2*0-low"]
    texts = [amount.replace("S", "strength") for amount in amounts]
    effects = ({"when": "before_check", "does": "bonus", "amount": text} for text in texts)
    skills = [{"name": f"Sum {number}", "effects": [effect]} for number, effect in enumerate(effects)]
    encounter = with_skills("cards", *skills, strength=4, own_stats="low -3")
    lines = [line for line in ccfolia_lines(encounter) if " Sum " in line]
    worked = [int(answer.rpartition("＞")[2]) for answer in bcdice(lines)]
    assert worked == [2, 2, -4, 8, -8, -3, -15, 6, 9, -2, -2, -2, 2, -2, 1, 3]


@pytest.mark.parametrize("typed", ["2D+1", "1d6-1d4+-1", "3-1d4", "1d66"])
def test_a_palette_rolls_what_the_engine_rolls(typed):
    duel = sample("occult", "duel").with_combatant(0, weapon_damage=typed)
    command = next(line for line in ccfolia_lines(duel) if line.endswith("Weapon damage"))
    totals = {int(answer.rpartition("＞")[2]) for answer in bcdice([command] * 1000)}
    assert totals == set(duel.combatants[0].weapon_damage.distribution.weights)


@each_game
def test_notes_are_the_last_column_and_go_into_memos(game_id):
    encounter = reference(game_id).with_combatant(0, notes="Shy\n<b>")
    assert export(encounter, "csv").content.splitlines()[0].endswith(b",notes")
    assert ccfolia(encounter)[0]["data"]["memo"].endswith("Shy\n<b>")
    assert udonarium(encounter)[0].findtext(".//data[@type='note']").endswith("Shy\n<b>")
