"""Workbooks that hold skills, statuses and settings, and sheets that name skills of their own."""

import io

import pytest
from openpyxl import load_workbook

from tests.support.sheets import as_csv, read, refusal, saved, workbook
from threefronts.rules import export, sample
from threefronts.rules.core.keys import write_record
from threefronts.rules.core.registry import game_ids, game_of
from threefronts.rules.files.export import template
from threefronts.rules.files.skill_stock import is_built_in
from threefronts.rules.language import LANGUAGES, speaking
from threefronts.rules.samples import sample_names

SKILL_HEADER = ["name", "text", "uses", "when", "if", "does", "what", "amount", "to", "lasts"]
BRAND = [
    ["Brand", "It smolders.", "2 times", "hit", "damage > 0", "status", "Burning", "-", "other"],
    ["", "", "", "〃", "", "heal", "", "damage/2"],
]
BURNING = [
    ["Status", "when", "does", "amount", "to", "lasts"],
    ["Burning", "turn_end", "damage", "1d4", "self", 3],
]


def cast(skills="Brand"):
    return [
        ["name", "side", "row", "lane", "hp", "skills"],
        ["Aki", "party", 1, 1, 30, skills],
        ["Ogre", "enemy", 1, 1, 40],
    ]


def book(skills="Brand", **tabs):
    return saved(workbook(Cast=cast(skills), **tabs))


def records(encounter):
    return {skill.name: write_record(skill) for skill in encounter.own_skills}


BY_HAND = {
    "Brand": {
        "name": "Brand",
        "text": "It smolders.",
        "uses": 2,
        "effects": [
            {"when": "hit", "only_if": "damage > 0", "does": "status", "what": "Burning", "to": "other"},
            {"when": "hit", "does": "heal", "amount": "damage/2"},
        ],
    },
    "Burning": {
        "name": "Burning",
        "is_status": True,
        "lasts": 3,
        "effects": [{"when": "turn_end", "does": "damage", "amount": "1d4", "to": "self"}],
    },
}


def test_tabs_filled_in_by_hand_hold_a_whole_encounter():
    settings = [["title", "Embers"], ["Hand size", 5], ["jokers", "-"], ["Snacks", "Ann brings them"]]
    skills = [["Our skills"], [], SKILL_HEADER, ["■ Fire"], *BRAND, [], ["※ Ask the GM first."]]
    encounter, remarks = read(book(Skills=skills, Statuses=BURNING, Rulings=settings), "a.xlsx")
    assert records(encounter) == BY_HAND
    assert (encounter.title, encounter.rulings.hand_size, encounter.fixed_rulings) == (
        "Embers",
        5,
        {"hand_size"},
    )
    assert all(text in remarks for text in ("Our skills", "■ Fire", "Ask the GM", "Ann brings them"))


def test_skills_may_run_down_columns_under_any_tab_name():
    rows = [row + [""] * (len(SKILL_HEADER) - len(row)) for row in (SKILL_HEADER, *BRAND)]
    assert records(read(book(Sheet2=list(zip(*rows, strict=True)), Statuses=BURNING), "a.xlsx")[0]) == BY_HAND


@pytest.mark.parametrize(
    ("tab", "rows"),
    [
        (
            "スキル一覧",
            [["スキル名", "回数", "タイミング", "内容", "効果量"], ["祈り", "２回", "hit", "回復", "１ｄ６"]],
        ),
        (
            "스킬",
            [["이름 (name)", "횟수", "타이밍", "내용", "효과량"], ["祈り", "2회", "hit", "회복", "1d6"]],
        ),
    ],
)
def test_headings_and_words_may_be_in_any_language(tab, rows):
    encounter, remarks = read(book("祈り", **{tab: rows}), "a.xlsx")
    healing = {"name": "祈り", "uses": 2, "effects": [{"when": "hit", "does": "heal", "amount": "1d6"}]}
    assert (records(encounter), remarks) == ({"祈り": healing}, "")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            [["A", "", "", "hit", "", "heel", "", 1]],
            "Skills: row 2, column F (does): “heel” should be one of",
        ),
        ([["A", "", "", "hit", "", "heal"]], "Skills: row 2, column H (amount): The effect “Healing” needs"),
        ([["A", "", "lots"]], "Skills: row 2, column C (uses): “lots” should be a whole number"),
        (
            [["A", "", 1], ["", "", 2]],
            "row 3, column C (uses): This row goes on with “A”, which already has “1”",
        ),
        ([["A", "a"], ["B", "b"], ["a", "c"]], "Skills: row 4, column A (name): The name “a” is used twice."),
        ([["A", "", "", "hit", "", "heal", "", "powr"]], "A: effect 1: amount: Nobody here has “powr”."),
    ],
)
def test_a_bad_cell_is_refused_by_its_place(rows, message):
    assert message in refusal(book("A", Skills=[SKILL_HEADER, *rows]), "a.xlsx")


@pytest.mark.parametrize(
    ("tabs", "message"),
    [
        ({"Skills": [["name", "when", "does", "ammount"], ["A"]]}, "“ammount”. Did you mean “amount”?"),
        ({"Encounter": [["title", "A"], ["jokerz", 1]]}, "Encounter: row 2 (jokerz): Unknown key"),
        ({"Encounter": [["jokers", 99]]}, "Encounter: row 1 (jokers): “99” should be a whole number"),
        ({"Encounter": [["format", 3]]}, "Format 3 needs a newer Three Fronts."),
        ({"Encounter": [["players", "Red"]]}, "Players' side: “Red” should be one of"),
    ],
)
def test_a_slip_in_a_heading_or_a_setting_is_refused(tabs, message):
    assert message in refusal(book("", **tabs), "a.xlsx")


def test_a_list_in_a_groups_own_words_is_kept_as_text_and_spoils_no_built_in_skill():
    rows = [
        ["Skill", "Level", "Effect", "Cost"],
        ["Fireball", 3, "3d6 to all", 4],
        ["Taunt", 1, "Draws hate", 0],
    ]
    encounter, remarks = read(book("Fireball, Taunt", Skills=rows), "a.xlsx")
    fireball = {"name": "Fireball", "text": "Effect: 3d6 to all\nLevel: 3", "cost": 4}
    assert records(encounter) == {"Fireball": fireball}
    assert not encounter.skills[0][0].all_effects
    assert encounter.skills[0][1] in encounter.built_in_skills
    assert "kept as text, since a cell of each is not in the game's words: Fireball." in remarks
    assert "that skill is used: Skills row 3 (“Taunt, 1, Draws hate, 0”)" in remarks


def test_a_groups_own_timing_and_content_columns_are_no_effects():
    rows = [["スキル名", "タイミング", "内容"], ["火球", "常時", "敵全体に3D6"]]
    encounter, _remarks = read(book("火球", スキル=rows), "a.xlsx")
    assert records(encounter) == {"火球": {"name": "火球", "text": "タイミング: 常時\n内容: 敵全体に3D6"}}
    events = [["名前", "タイミング", "内容"], ["落石", "2ターン目", "道がふさがる"]]
    assert not read(book("", イベント=events), "a.xlsx")[0].own_skills


def test_a_slip_in_a_skills_name_is_named_at_every_load():
    first, remarks = read(sheet := as_csv(cast("挑初")))
    assert "“挑初” (did you mean “Taunt”?)" in remarks
    assert read(sheet, open_encounter=first) == (first, remarks)


@pytest.mark.parametrize("title", ["Skills", "ステータス", "Encounter", "状態"])
def test_a_tab_of_combatants_may_have_any_name(title):
    assert len(read(saved(workbook(**{title: cast("")})), "a.xlsx")[0].combatants) == 2


def test_a_skill_that_nothing_defines_is_kept_as_text_and_named():
    encounter, remarks = read(as_csv(cast("Tuant; Hide and Seek\nゲイ・ボルク / Taunt・Elixir ×2")))
    held = [skill.name for skill in encounter.skills[0]]
    assert held[:5] == ["Tuant", "Hide and Seek", "ゲイ・ボルク", "Taunt", "Elixir"]
    assert not any(skill.all_effects for skill in encounter.own_skills)
    assert "do not play them: “Tuant” (did you mean “Taunt”?), “Hide and Seek”" in remarks


@pytest.mark.parametrize("separator", ",;\t")
def test_a_csv_may_hold_skills_alone(separator):
    rows = [SKILL_HEADER, *BRAND, ["Total", "", 2]]
    encounter, remarks = read(as_csv(rows, separator), prefer="cards", draft=True)
    assert (records(encounter), "“Total, 2”" in remarks) == ({"Brand": BY_HAND["Brand"]}, True)


def test_of_a_list_past_the_limit_only_the_skills_in_use_are_kept():
    rows = [SKILL_HEADER, *BRAND, *([f"Spare {number}", "Unused"] for number in range(200))]
    encounter, remarks = read(book(Skills=rows, Statuses=BURNING), "a.xlsx")
    assert (records(encounter), "Spare 199" in remarks) == (BY_HAND, True)


def test_a_sheet_may_name_the_open_encounters_skills():
    spare = ["Spare", "Nobody has it."]
    opened = read(book(Skills=[SKILL_HEADER, *BRAND, spare], Statuses=BURNING), "a.xlsx")[0]
    encounter, remarks = read(export(opened, "csv").content, open_encounter=opened)
    assert records(encounter) == BY_HAND
    assert remarks == "These skills are the open encounter's own: Brand, Burning."


def test_tags_and_counters_may_be_set_apart_as_people_do():
    rows = [
        [*row, *more]
        for row, more in zip(
            cast(), [["resists", "counters"], ["fire/ice・rot", "a 1\nb 2"], []], strict=True
        )
    ]
    aki = read(as_csv(rows))[0]["Aki"]
    assert (aki.resists, aki.counters.items) == (("fire", "ice", "rot"), (("a", 1), ("b", 2)))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game_id", game_ids())
def test_the_template_loads_without_a_remark_and_offers_each_choice(game_id, language):
    with speaking(language):
        made = template(game_id, "xlsx")
    encounter, remarks = read(made.content, "tonight.xlsx")
    assert (encounter.game_id, encounter.title, remarks) == (game_id, "tonight", "")
    assert [len(skill.all_effects) > 0 for skill in encounter.own_skills[-3:]] == [True, False, True]
    assert not any(is_built_in(game_of(encounter), skill.name) for skill in encounter.own_skills[-3:])
    *tabs, choices = load_workbook(io.BytesIO(made.content)).worksheets
    sources = [each.formula1 for tab in tabs for each in tab.data_validations.dataValidation]
    cells = [cell for source in sources if "!" in source for (cell,) in choices[source.partition("!")[2]]]
    assert cells
    assert all(cell.value for cell in cells)


def test_text_never_becomes_a_formula_and_notes_among_the_choices_are_named():
    encounter = sample("cards", sample_names("cards")[0]).with_combatant(0, name="=1+1", notes="@SUM(A1)")
    written = load_workbook(io.BytesIO(export(encounter, "xlsx").content))
    assert {cell.data_type for tab in written for row in tab for cell in row if cell.value} == {"s", "n"}
    written["Choices"]["Z9"] = "Ask Ann"
    loaded, remarks = read(saved(written), "a.xlsx")
    assert (loaded.combatants[0].name, "“Choices”" in remarks) == ("=1+1", True)


def test_a_percentage_is_never_read_as_its_fraction():
    row = ["Brand", "", "", "dealing_damage", "", "scale_damage", "", 2]
    written = workbook(Cast=cast(), Skills=[SKILL_HEADER, row])
    written["Skills"]["H2"].number_format = "0%"
    assert "column H (amount): “200%”" in refusal(saved(written), "a.xlsx", game="cards")


@pytest.mark.parametrize("lasts", ["3 turns", "3ラウンド", "3턴"])
def test_a_duration_may_name_its_unit(lasts):
    burning = [BURNING[0], [*BURNING[1][:-1], lasts]]
    encounter, _remarks = read(book(Skills=[SKILL_HEADER, *BRAND], Statuses=burning), "a.xlsx", game="cards")
    assert records(encounter) == BY_HAND


def test_the_templates_factions_can_be_typed_over():
    written = load_workbook(io.BytesIO(template("grail", "xlsx").content))
    for (cell,) in written["Combatants"]["B2:B5"]:
        cell.value = {"Red": "Saber", "Blue": "Red"}[cell.value]
    assert read(saved(written), "a.xlsx")[0].players == ""
    written["Encounter"]["B3"] = "Sabre"
    assert "Encounter: Players' side: “Sabre”" in refusal(saved(written), "a.xlsx")


def with_grail_cells(skills, **cells):
    rows = [["name", "faction", "role", "row", "hp", "skills", *cells]]
    rows.append(["A", "Red", "master", "front", 9, skills, *cells.values()])
    rows.append(["B", "Blue", "servant", "front", 9])
    keen = ["Keen", "", "", "before_check", "atack or other.undead or 物里", "bonus", "", 2]
    return saved(workbook(Cast=rows, **{"Skills": [SKILL_HEADER, keen]} if skills == "Keen" else {}))


def test_a_likely_slip_in_a_tag_or_a_counter_is_named():
    remarks = read(with_grail_cells("Keen"), "a.xlsx")[1]
    assert remarks.endswith(": “atack” (did you mean “attack”?), “物里” (did you mean “物理”?).")
    remarks = read(with_grail_cells("令呪", counters="seal 1"), "a.xlsx")[1]
    assert remarks == "No skill spends these counters: “seal” (did you mean “command seals”?)."
    assert not read(with_grail_cells("令呪", counters="令呪 1, honor 2"), "a.xlsx")[1]


def test_a_stat_of_ones_own_cannot_hide_behind_the_games():
    said = refusal(with_grail_cells("", own_stats="mana 9"), "a.xlsx")
    assert "(own_stats): A: “mana” means the game's Magic" in said
