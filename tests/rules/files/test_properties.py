"""Whatever is written can be read, and nothing that is read vanishes."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import count, zip_longest
from random import Random

import pytest

from tests.support.encounters import under_each_ruling
from tests.support.random_skills import with_random_skills
from tests.support.sheets import as_csv, read, saved, workbook
from threefronts.rules import Fight, InputError, export, sample
from threefronts.rules.core.keys import changed, keys_of
from threefronts.rules.core.kinds import DiceSum, Flag, Names, OneOf, Text, Whole
from threefronts.rules.core.registry import game_by_id, game_ids
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.files.link import read_link, write_link
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.language import LANGUAGES, speaking
from threefronts.rules.samples import sample_names

AWKWARD = [
    *[
        "none",
        "なし",
        "없음",
        "-",
        "ー",
        "0",
        "?",
        "12",
        "1.5",
        "Total",
        "合計",
        "name",
        "HP",
        "名前",
        "party",
        "敵",
        "〃",
        "#N/A",
        "2024-01-02",
        "sep=;",
        "_x000D_",
        "true",
    ],
    *[
        "=1+1",
        "'=1",
        "''-",
        "'none",
        "@a",
        "<b>",
        "{HP}",
        "\\",
        "\\n",
        '"""',
        "'''",
        '"',
        "'",
        ";",
        "|",
        ",",
        "，",
        "#",
        "...",
        "🎲",
        "千恵",
        "도윤",
        "Hélène",
        "Hellfire",
        "強打",
    ],
    *(
        "Rat ×3",
        "Rat x2",
        "Rat 1",
        "Later:\nImp,enemy,front,2,1",
        "Loot:\nsword, ring, gold, 10, 20, 3, 4",
        "a　b",
        "name,side,row,hp",
        "\n",
        "\r\n",
        "\t",
        "\u2028",
        "\u200b",
        "e\u0301",
    ),
]
ROUNDS, SKILL_ROUNDS = 25, 4
DICE = ["0", "-3", "2d6+4", "d4+d6+d4", "1d6-9", "30d100+999", "-1d4+2D", "5-d4", "d66"]


def any_value(random, kind, skills):
    match kind:
        case Whole(low, high):
            return random.choice([low, high, random.randint(low, high)])
        case Flag():
            return random.random() < 0.5
        case OneOf(labels):
            return random.choice(list(labels))
        case DiceSum():
            return random.choice(DICE)
        case Names():
            return random.choices(skills, k=random.randrange(4))
        case Text(longest):
            text = "".join(random.choices(AWKWARD, k=random.choice([1, 1, 1, 2, 3])))
            return (text * longest if random.random() < 0.05 else text)[:longest]


def any_encounter(random, game_id):
    game = game_by_id(game_id)
    skills = [
        game.catalog.later(skill.name).in_language(random.choice(list(LANGUAGES))) for skill in game.skills
    ]
    keys, tables = keys_of(game.combatant_type).items(), []
    document = {"game": game_id, "title": any_value(random, Text(120), [])}
    size = random.randint(1, 6)
    while len(tables) < size:
        table = {
            n: any_value(random, key.kind, skills) for n, key in keys if key.required or random.random() < 0.6
        }
        with suppress(InputError):
            encounter = read_document(document | {"combatant": [*tables, table]}, draft=True)
            tables.append(table)
    return encounter


def held_by_a_sheet(encounter):
    return [
        (replace(c, skills=()), own) for c, own in zip(encounter.combatants, encounter.skills, strict=True)
    ]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game_id", game_ids())
def test_any_encounter_survives_toml_links_and_sheets(game_id, language):
    random, compared = Random(f"{game_id} {language}"), 0
    for _round in range(ROUNDS):
        encounter = any_encounter(random, game_id)
        with speaking(language):
            toml, link, sheet = export(encounter, "toml"), write_link(encounter), export(encounter, "csv")
        assert read(toml.content, toml.filename, draft=True)[0] == read_link(link) == encounter
        if not sheet.left_out:
            with speaking(random.choice(list(LANGUAGES))):
                assert held_by_a_sheet(read(sheet.content, draft=True)[0]) == held_by_a_sheet(encounter)
            compared += 1
    assert compared > ROUNDS / 2


def with_any_skills(random, game_id):
    """Random effects, then skills of any name and keys, which a draft may hold."""
    game = game_by_id(game_id)
    document = write_document(sample(game_id, sample_names(game_id)[0]))
    encounter = with_random_skills(random, game.skill_type.vocabulary, document, read_document, 3)
    keys = keys_of(game.skill_type).items()
    for _skill in range(6):
        share = random.choice([0, 0.05, 0.3])
        table = {
            n: any_value(random, k.kind, AWKWARD) for n, k in keys if k.required or random.random() < share
        }
        table |= random.choice([{}, {}, {}, {"name": random.choice(game.skills).name}])
        document = write_document(encounter)
        holder = random.choice(document["combatant"])
        holder["skills"] = [*holder.get("skills", ()), table["name"]]
        with suppress(InputError):
            encounter = read_document(document | {"skill": [*document["skill"], table]}, draft=True)
    ruled = random.choice(list(under_each_ruling(encounter)))
    return replace(ruled, title=Text(120).read(any_value(random, Text(120), [])) or "A")


def held_by_a_workbook(encounter):
    settings = encounter.title, encounter.players, encounter.rulings, encounter.fixed_rulings
    return held_by_a_sheet(encounter), set(encounter.own_skills), settings


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game_id", game_ids())
def test_any_skills_survive_toml_links_and_workbooks(game_id, language):
    random = Random(f"{game_id} {language}")
    for _round in range(SKILL_ROUNDS):
        encounter = with_any_skills(random, game_id)
        assert read_link(write_link(encounter)) == encounter
        for to in ("toml", "xlsx"):
            with speaking(language):
                exported = export(encounter, to)
            with speaking(random.choice(list(LANGUAGES))):
                loaded = read(exported.content, exported.filename, draft=True)[0]
            assert held_by_a_workbook(loaded) == held_by_a_workbook(encounter)


@pytest.mark.parametrize("game_id", game_ids())
def test_any_combatants_survive_a_workbook(game_id):
    random = Random(game_id)
    for _round in range(SKILL_ROUNDS):
        encounter = any_encounter(random, game_id)
        exported = export(encounter, "xlsx")
        loaded = read(exported.content, exported.filename, draft=True)[0]
        assert exported.left_out or held_by_a_sheet(loaded) == held_by_a_sheet(encounter)


@pytest.mark.parametrize("game_id", game_ids())
def test_notes_survive_a_saved_fight(game_id):
    encounter = sample(game_id, sample_names(game_id)[0]).with_combatant(0, notes='"a"\n\n<b>千恵')
    fight = Fight(encounter, 1)
    fight.next()
    assert read_fight(write_fight(fight)).encounter.combatants[0].notes == '"a"\n\n<b>千恵'


def test_the_largest_encounter_fits_in_a_file():
    duel = sample("occult", "duel")
    crowd = [changed(duel.combatants[0], name=str(n), notes="鬼。." * 666) for n in range(1, 201)]
    for to in ("toml", "csv"):
        exported = export(replace(duel, combatants=tuple(crowd)), to)
        assert (
            held_by_a_sheet(read(exported.content, exported.filename, draft=True)[0])[-1][0].notes
            == crowd[0].notes
        )


def messy_rows(random, marks):
    """Blocks of combatants among clutter. Each name and piece of clutter is a mark found nowhere else."""
    rows = []
    for _block in range(random.randint(1, 3)):
        own = [next(marks) for _column in range(random.randrange(3))]
        headings = [
            "name",
            "side",
            "row",
            "hp",
            *own,
            *random.sample(["notes", "", "accuracy"], random.randrange(3)),
        ]
        random.shuffle(headings)
        rows += [[next(marks)]] * random.randrange(2) + [headings]
        for _row in range(random.randint(1, 4)):
            values = {
                "side": random.choice(["party", "敵"]),
                "row": "front",
                "hp": random.choice(["9", "4/9"]),
                "accuracy": "-",
            }
            rows.append([values.get(heading) or next(marks) for heading in headings])
            rows[-1] += random.choice([[], [], [next(marks)], ["", next(marks)]])
            clutter = [random.choice(["", "", next(marks)]) for _cell in range(random.randint(1, 5))]
            rows += random.choice([[], [], [], [[]], [[next(marks)]], [[], clutter], [clutter]])
    return [list(column) for column in zip_longest(*rows, fillvalue="")] if random.random() < 0.3 else rows


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_no_filled_cell_vanishes_unmentioned(suffix):
    random, marks = Random(suffix), (f"q{number}z" for number in count())
    rounds, loaded = ROUNDS * (4 if suffix == "csv" else 1), 0
    for _round in range(rounds):
        rows = messy_rows(random, marks)
        data = as_csv(rows, random.choice(",;\t")) if suffix == "csv" else saved(workbook(*rows))
        try:
            encounter, remarks = read(data, f"a.{suffix}", draft=True)
        except InputError as error:
            assert re.search(r"(row|column) [\dA-Z]", str(error)), as_csv(rows)
            continue
        loaded += 1
        told = export(encounter, "toml").content.decode() + remarks
        assert [mark for mark in re.findall(r"q\d+z", as_csv(rows)) if mark not in told] == [], as_csv(rows)
    assert loaded > rounds * 0.7
