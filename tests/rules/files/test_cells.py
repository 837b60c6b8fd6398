"""What people type in a cell, and what spreadsheets make of it."""

from datetime import date

import pytest

from tests.support.occult import uses_left
from tests.support.sheets import as_csv, combatants, read, refusal, saved, with_tab_edited, workbook
from threefronts.rules import Fight
from threefronts.rules.files.document import read_document

BASES = {
    "occult": {"name": "Ren", "side": "party", "row": "front", "hp": "26", "accuracy": "5"},
    "cards": {"name": "Aki", "side": "party", "row": "1", "lane": "2", "hp": "20"},
    "grail": {"name": "Saber", "faction": "Red", "role": "servant", "row": "front", "hp": "38"},
}


def sheet(game_id, *rows):
    rows = [BASES[game_id] | row for row in rows]
    headings = list({heading: None for row in rows for heading in row})
    return [headings, *([row.get(heading, "") for heading in headings] for row in rows)]


def loaded(game_id, *rows):
    encounter, remarks = read(as_csv(sheet(game_id, *rows)), draft=True)
    return encounter.combatants, remarks


def refused(game_id, *rows):
    return refusal(as_csv(sheet(game_id, *rows)), draft=True)


@pytest.mark.parametrize(
    ("game_id", "key", "typed", "value"),
    [
        *(("occult", "accuracy", typed, 0) for typed in ("-", "―", "ー", "なし", "없음", "N/A")),
        *(("occult", "accuracy", typed, -1) for typed in ("−1", "ー１", "-1.0")),
        *(
            ("occult", "hp", typed, 55)
            for typed in ("55/55", "55 ／ 55", "55.000000000000007", "54.99999999999999")
        ),
        *(("occult", "hp", typed, 55) for typed in ("5.5E+01", "55 HP", "HP55", "55点")),
        ("occult", "hp", "1,200", 1200),
        ("occult", "essence", "10/10", 10),
        ("occult", "weapon_damage", "-", None),
        *(("occult", "skills", typed, ()) for typed in ("-", "なし", "None", "N/A")),
        *(("cards", "year", typed, 2) for typed in ("2年", "２年生", "高2", "2학년", "2nd", "Year 2")),
        *(("cards", "row", typed, 1) for typed in ("front", "前列", "1列目", "1열")),
        *(("cards", "smart", typed, typed in "○O") for typed in "○O×-"),
        *(("grail", "alliance", typed, "") for typed in ("-", "none", "なし")),
        ("grail", "alliance", "'none", "none"),
        ("grail", "name", "None", "None"),
        ("grail", "name", "Total", "Total"),
        ("grail", "name", "'Tis I", "'Tis I"),
        ("grail", "name", "Saber\u200b", "Saber"),
    ],
)
def test_a_value_as_typed(game_id, key, typed, value):
    (combatant,), remarks = loaded(game_id, {key: typed})
    assert (getattr(combatant, key), combatant.notes, remarks) == (value, "", "")


@pytest.mark.parametrize("typed", ["5/3", "5-", "- 5", "5%", "5.5", "5 or 6", "about 5", "?", "#REF!"])
def test_a_number_in_doubt_is_refused(typed):
    assert "row 2, column E (accuracy)" in refused("occult", {"accuracy": typed})


@pytest.mark.parametrize(
    "cells",
    [{"hp": "12/26"}, {"hp": "12", "Max HP": "26"}, {"hp": "12", "HP（最大）": "26"}, {"現在HP": "12"}],
)
def test_of_two_amounts_of_hp_the_smaller_is_a_wounded_start(cells):
    (ren,), remarks = loaded("occult", cells)
    assert (ren.hp, ren.current_hp, ren.notes, "Ren (12/26)" in remarks) == (26, 12, "", True)


@pytest.mark.parametrize("between", ["\n", "; ", "/", "・", "、", " | ", " + ", "　", "》《", "\n・"])
def test_skills_are_set_apart_in_many_ways(between):
    assert loaded("occult", {"skills": between.join(["強打", "업화"])})[0][0].skills == ("強打", "업화")


def test_skills_may_take_several_columns():
    (ren,), _remarks = loaded(
        "occult", {"Skill 1": "Feast", "Skill 2": "-", "スキル3": "Purify", "": "Silence"}
    )
    assert ren.skills == ("Feast", "Purify", "Silence")


@pytest.mark.parametrize(
    "typed",
    [
        "薬湯, 薬湯, 薬湯",
        "薬湯×3",
        "薬湯x3",
        "薬湯（３）",
        "薬湯3個",
        "탕약 3개",
        "Herbal Tonic x3",
        "3 Herbal Tonic",
    ],
)
def test_three_tonics_are_three(typed):
    encounter, remarks = read(as_csv(sheet("occult", {"skills": typed})), draft=True)
    assert ([skill.name for skill in encounter.skills[0]], remarks) == (["Herbal Tonic"] * 3, "")


def test_a_repeated_skill_is_named_where_it_counts_once():
    (saber,), remarks = loaded("grail", {"skills": "Far Shot, Far Shot"})
    assert (saber.skills, "Saber (Far Shot)" in remarks) == (("Far Shot",), True)


def test_unquoted_commas_lose_nothing():
    header = "name,side,row,hp,skills,notes\n"
    assert combatants(header + "Ren,party,front,9,,tall, shy", draft=True)[0].notes == "tall, shy"
    assert "name skills" in read(header + "Ren,party,front,9,Feast, Purify", draft=True)[1]


def test_the_gms_own_columns_are_notes():
    own = {
        "Level": "3",
        "Reward": "40",
        "Size": "large",
        "Actions": "bites",
        "Team": "B",
        "備考": "shy\nkind",
    }
    (ren,), remarks = loaded("occult", own)
    assert ren.notes == "Level: 3\nReward: 40\nSize: large\nActions: bites\nTeam: B\nshy\nkind"
    assert "“Level”, “Reward”, “Size”, “Actions”, “Team”." in remarks


def test_notes_that_are_too_long_are_cut_and_named():
    (ren,), remarks = loaded("occult", {"notes": "x" * 5000})
    assert (len(ren.notes), remarks.endswith("cut short: Ren.")) == (2000, True)


@pytest.mark.parametrize(
    ("heading", "meant"), [("evasoin", "evasion"), ("wrad", "ward"), ("回避率", "evasion")]
)
def test_a_near_miss_of_a_key_is_refused(heading, meant):
    assert f"Unknown key “{heading}”. Did you mean “{meant}”?" in refused("occult", {heading: "3"})


def test_spellings_of_one_faction_are_one():
    found, remarks = loaded("grail", {}, {"name": "Shiro", "faction": "ｒｅｄ"})
    assert ([c.faction for c in found], "“ｒｅｄ” → “Red”" in remarks) == (["Red", "Red"], True)


def test_toml_is_taken_to_the_letter_and_says_so():
    tables = (
        f'[[combatant]]\nname="{faction}"\nfaction="{faction}"\nalliance="-"\nrole="servant"\nrow="front"\nhp=9\n'
        for faction in ("Red", "red")
    )
    _encounter, remarks = read('game="grail"\n' + "".join(tables), "a.toml", draft=True)
    assert ("“Red” / “red”" in remarks, "one team: “-”" in remarks) == (True, True)


@pytest.mark.parametrize(
    "rows",
    [[{"count": "3"}], [{"数": "3体"}], [{}, {}, {}], [{"count": "2"}, {}], [{"name": "Ren ×3"}]],
)
def test_copies_are_numbered(rows):
    assert [c.name for c in loaded("occult", *rows)[0]] == ["Ren 1", "Ren 2", "Ren 3"]


def test_a_count_of_nothing_leaves_a_combatant_out():
    found, remarks = loaded("occult", {"count": "1"}, {"name": "Oni", "count": "0体"})
    assert ([c.name for c in found], "count of 0: row 3 (“Oni" in remarks) == (["Ren"], True)


def test_copies_take_free_places_and_free_names():
    rats = [BASES["cards"] | {"name": "Rat", "count": 3}, BASES["cards"] | {"name": "Rat 2", "lane": 1}]
    found = read_document({"game": "cards", "combatant": rats}, draft=True).combatants
    assert [(c.name, c.row, c.lane) for c in found] == [
        ("Rat 1", 1, 2),
        ("Rat 3", 1, 3),
        ("Rat 4", 2, 2),
        ("Rat 2", 1, 1),
    ]
    assert [c.row for c in loaded("occult", {"row": "rear", "count": "2"})[0]] == ["rear", "rear"]
    assert "column F (count): There is no free place" in refused("cards", {"count": "10"})
    assert "At most 200" in refused("occult", {"count": "150"}, {"count": "150"})


def test_a_fault_after_copies_is_named_at_its_own_row():
    rows = sheet("occult", {"count": "3"}, {"name": "Oni", "side": "enemy", "row": "rear"})
    assert "row 3, column C (row)" in refusal(as_csv(rows))


def test_what_a_spreadsheet_made_of_a_cell_is_never_a_name():
    def book(name):
        return saved(workbook(*sheet("occult", {"name": name})))

    assert "(name): The spreadsheet has made a date of this: 2024-01-02" in refusal(
        book(date(2024, 1, 2)), "a.xlsx"
    )
    assert "(name): The formula here has failed" in refusal(book("#N/A"), "a.xlsx")
    assert combatants(book("Ren_x000D_\nKai"), "a.xlsx", draft=True)[0].name == "Ren Kai"
    assert "look like dates" in loaded("occult", {"name": "1月2日"})[1]


def test_formulas_filled_down_are_set_aside():
    book = workbook(*sheet("occult", {}, *[{"name": "", "hp": "=10+F3"}] * 5))
    for content in (saved(book), with_tab_edited(book, b"</f><v />", b"</f><v>10</v>", 5)):
        encounter, remarks = read(content, "a.xlsx", draft=True)
        assert (len(encounter.combatants), "rows 3–7" in remarks) == (1, True)
    assert "“party, front, 10, 5”" in remarks


def test_each_listed_tonic_brings_its_two_uses():
    rows = sheet("occult", {"skills": "Herbal Tonic ×3"}, {"name": "Oni", "side": "enemy"})
    assert uses_left(Fight(read(as_csv(rows))[0], 1).state, 0, "Herbal Tonic") == 3 * 2


@pytest.mark.parametrize(
    ("game_id", "cells", "key", "value", "remark"),
    [
        ("occult", {"HP bonus": "2"}, "hp", 26, "“HP bonus”"),
        ("occult", {"Damage bonus": "3"}, "weapon_damage", None, "“Damage bonus”"),
        ("occult", {"Accuracy (bonus)": "3"}, "accuracy", 5, "“Accuracy (bonus)”"),
        ("cards", {"Strength score": "38"}, "strength", 0, "“Strength score”"),
        ("cards", {"STR": "38", "STR bonus": "3"}, "strength", 3, "“STR”"),
        ("cards", {"strength": "38", "筋力ボーナス": "3"}, "strength", 3, "“strength”"),
        ("occult", {"hp": "30", "Max HP": "26"}, "hp", 26, "HP 30/26"),
        ("cards", {"hp": "", "Current HP": "12"}, "hp", 12, "no maximum"),
        ("grail", {"alliance": "0"}, "alliance", "", "Alliance (“0”)"),
        ("cards", {"species": "Solo"}, "species", "", "“Solo”"),
        ("grail", {"faction": "None"}, "faction", "None", "“None”"),
        ("occult", {"Mood": "↑"}, "notes", "Mood: ↑", "“Mood”"),
    ],
)
def test_a_cell_in_doubt_is_named(game_id, cells, key, value, remark):
    (_first, second), remarks = loaded(game_id, {"name": "First"}, cells)
    assert (getattr(second, key), remark in remarks) == (value, True)


def test_a_word_near_a_short_spelling_is_the_gms_own():
    assert combatants("name,side,row,hp,Hits\nRen,party,front,9,2", draft=True)[0].notes == "Hits: 2"


def test_factions_that_differ_by_a_mark_stay_apart():
    found, _remarks = loaded("grail", {"faction": "1-1"}, {"name": "Shiro", "faction": "11"})
    assert [c.faction for c in found] == ["1-1", "11"]


@pytest.mark.parametrize(
    "heading", ["筋力値", "Strength value", "근력치", "근력 수치", "筋力（値）", "Strength (base)", "技能値"]
)
def test_a_stats_value_is_not_its_bonus(heading):
    (aki,), remarks = loaded("cards", {heading: "38"})
    assert (aki.strength, aki.notes, f"“{heading}”" in remarks) == (0, f"{heading}: 38", True)
    assert loaded("cards", {heading: "38", "筋力": "3"})[0][0].strength == 3


@pytest.mark.parametrize("heading", ["回避値", "Evasion value", "회피 수치"])
def test_any_other_numbers_value_is_that_number(heading):
    assert loaded("occult", {heading: "4"})[0][0].evasion == 4


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("name,side,row,hp,notes\nOni,enemy,front,1,200,big", "row 2, column D (hp)"),
        ("name,side,row,hp,accuracy,notes\nOni,enemy,front,1,200,5,\n", "row 2, column D (hp)"),
        ("name,side,row,hp,Gold,ward,notes\nOni,enemy,front,9,1,200,5,", "row 2, column E (Gold)"),
        ("name,Oni,Imp\nside,enemy,enemy\nrow,front,front\nhp,1,200,9", "row 4, column B (hp)"),
    ],
)
def test_an_unquoted_thousand_shifts_nothing(text, place):
    assert f"{place}: The row has too many cells, and “1,200”" in refusal(text, draft=True)


def test_what_may_be_a_thousand_in_a_short_row_is_named():
    assert "column D (“1,200”)" in read("name,side,row,hp,notes\nOni,enemy,front,1,200", draft=True)[1]


def test_skills_that_are_undecided_are_named():
    assert "Skills (“未定”)" in loaded("occult", {"skills": "未定"})[1]
