"""Sheets as GMs lay them out: each gives the clean sheet's encounter, and says what it did not use."""

import pytest

from tests.support.sheets import as_csv, combatants, read, refusal, saved, workbook
from threefronts.rules.files.load import read_encounter

HEADER = "name,side,row,hp,accuracy"
REN, MIO, ONI = "Ren,party,front,26,5", "Mio,party,rear,22,4", "Oni,enemy,front,30,3"
CLEAN = "\n".join([HEADER, REN, MIO, ONI])
SIDELESS = "name,row,hp,accuracy"
PARTY, ENEMY = "Ren,front,26,5\nMio,rear,22,4", "Oni,front,30,3"
GRAIL = "name,faction,alliance,role,row,hp"


def rows(text):
    return [line.split(",") for line in text.split("\n")]


def turned(text):
    return as_csv(zip(*rows(text), strict=True))


LAYOUTS = {
    "a title": (f"Night raid\n\n{CLEAN}", "row 1 (“Night raid”)"),
    "totals": (f"{CLEAN}\nTotal,,,78,12", "row 5 (“Total, 78, 12”)"),
    "subtotals": (f"{HEADER}\n{REN}\n{MIO}\n味方合計,party,,48,9\n{ONI}\n,,평균,26,4", "味方合計"),
    "a footnote": (f"{CLEAN}\nNote: bring dice, snacks", "“Note: bring dice, snacks”"),
    "another table below": (
        f"{CLEAN}\n\nLoot,Found in,Kind,Worth\nSword,chest,rare,40",
        "row 7 (“Sword, chest",
    ),
    "rows that are still to fill in": (CLEAN + "\n,enemy,front,0,0" * 9, "rows 5–13"),
    "lookups filled down": (CLEAN + "\n0,#N/A,#N/A,#N/A,0\n#N/A,,,0,0", "row 6 (“#N/A, 0, 0”)"),
    "section rows": (f"{HEADER}\n■ Heroes\n{REN}\n{MIO}\nSecond wave\n{ONI}", "“Second wave”"),
    "sections for sides": (f"{SIDELESS}\n【味方】\n{PARTY}\n--- Enemies ---\n{ENEMY}", "Oni (Enemies)"),
    "titled blocks": (f"Party\n{SIDELESS}\n{PARTY}\n\n적 목록\n{SIDELESS}\n{ENEMY}", "Ren (Party)"),
    "sides as headings": (f"PC名,row,hp,accuracy\n{PARTY}\n\n敵名,row,hp,accuracy\n{ENEMY}", "Oni (Enemies)"),
    "a side written once": (CLEAN.replace("Mio,party", "Mio,"), "Mio (Party)"),
    "a ditto mark": (CLEAN.replace("Mio,party", "Mio,〃"), ""),
    "blocks with their own columns": (
        f"{HEADER}\n{REN}\n{MIO}\n\nHP,名前,命中,陣営,隊列\n30,Oni,3,敵,前衛",
        "",
    ),
    "a character a column": (turned(CLEAN), ""),
    "the same, with a blank corner": (turned(CLEAN).removeprefix("name"), ""),
    "the same, under a title": ("Night raid\n" + turned(CLEAN).replace("name", "項目"), "Night raid"),
    "the same, in two blocks": (turned(f"{HEADER}\n{REN}\n{MIO}") + "\n" + turned(f"{HEADER}\n{ONI}"), ""),
    "tables side by side": (f"{HEADER},,{HEADER}\n{REN},,{ONI}\n{MIO}", ""),
    "the same, titled and touching": (
        f"Party,,,,Enemies\n{SIDELESS},{SIDELESS}\nRen,front,26,5,{ENEMY}\nMio,rear,22,4",
        "Mio (Party), Oni (Enemies)",
    ),
    "headings in two rows": (CLEAN.replace(HEADER, "name,side,row,Stats,\n,,,hp,accuracy"), ""),
    "a header in each of two languages": (f"名前,陣営,隊列,体力,命中,職\n{CLEAN}", "row 1"),
    "bilingual headings": (
        CLEAN.replace(HEADER, '名前 (name),"소속\nSide",Row/隊列,体力（HP）,命中 Accuracy'),
        "",
    ),
    "headings with remarks": (CLEAN.replace(HEADER, "Name*,Side:,位置,Max HP,命中値"), ""),
    "a heading with a unit": (CLEAN.replace("accuracy", "Accuracy (melee)"), "“Accuracy (melee)” → accuracy"),
    "numbered rows": ("\n".join(f"{n or 'No.'},{line}" for n, line in enumerate(CLEAN.split())), "“No.”"),
    "a remark beside the table": (CLEAN.replace(MIO, MIO + ",,late"), "row 3, column G (“late”)"),
    "a Markdown table": (CLEAN.replace("\n", "\n---,:--,--:,---,---\n", 1).replace(",", " | "), ""),
    "full-width commas": (CLEAN.replace(",", "，"), ""),
    "two files joined": (f"\ufeff{HEADER}\n{REN}\n{MIO}\n\ufeff{HEADER}\n{ONI}", ""),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("draft", [False, True])
def test_a_layout_loads_like_the_clean_one(layout, draft):
    sheet, remark = LAYOUTS[layout]
    encounter, remarks = read(sheet, draft=draft)
    assert encounter.combatants == combatants(CLEAN)
    assert remark in remarks if remark else remarks == ""


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (f"{HEADER}\n{REN}\n\nOni,,front,30,3", "row 4, column B (side)"),
        (f"{HEADER}\n{REN}\nSecond wave\nOni,,front,30,3", "row 4, column B (side)"),
        (f"{SIDELESS}\nParty\n{PARTY}\nSecond wave\n{ENEMY}", "lacks these columns: side"),
        (CLEAN.replace("Mio", ""), "row 3, column A (name)"),
        (CLEAN.replace("Mio", "#N/A"), "row 3, column A (name): The formula here has failed"),
        (CLEAN.replace("Ren,party", "Ren,〃"), "nothing above it"),
        (turned(CLEAN.replace("22", "lots")), "row 4, column C (hp): “lots”"),
        (CLEAN.replace("Mio", '"Mio'), "row 3: A quotation mark opens here"),
        (f'{HEADER},notes\n{REN},"Tall\n{MIO},\n{ONI},8 ft 2"', "row 2, column F (notes): A quotation mark"),
        (f'notes,{HEADER}\n"tall,{REN}\n5 ft 2",{MIO}', "row 2, column A (notes): A quotation mark"),
        (f"{HEADER}\nParty\n{REN}\n{ONI}\n\nImp,,front,9,1", "row 6, column B (side)"),
        (f"{HEADER}\n{REN}\nOni;enemy;front;30;3", "no combatant: row 3 (“Oni;enemy;front;30;3”)"),
    ],
)
def test_a_layout_that_could_mean_two_things_is_refused(sheet, message):
    assert message in refusal(sheet, draft="no combatant" not in message)


def test_a_name_that_ends_like_a_total_is_a_name():
    assert len(combatants(f"{CLEAN}\nOpossum,,front,4\n時計,,front,9")) == 5


def test_a_file_named_for_a_side_is_that_sides():
    assert combatants(f"{SIDELESS}\n{ENEMY}", "敵一覧.csv", draft=True)[0].side == "enemy"


def test_a_faction_and_its_alliance_are_written_once():
    sheet = f"{GRAIL}\nA,Red,Pact,servant,front,9\nB,,,master,rear,9\nC,Blue,,servant,front,9"
    assert [(c.faction, c.alliance) for c in combatants(sheet)] == [
        ("Red", "Pact"),
        ("Red", "Pact"),
        ("Blue", ""),
    ]


def test_sections_may_name_factions():
    sheet = "■ Red\nname,role,row,hp\nA,servant,front,9\nB,master,rear,9\n■ Blue\nC,servant,front,9"
    assert [c.faction for c in combatants(sheet)] == ["Red", "Red", "Blue"]


def test_skills_may_take_a_row_each():
    sheet = f"{HEADER},skills\n{REN},Keen Edge\n,,,,,Hellfire\n{ONI}"
    assert [c.skills for c in combatants(sheet)] == [("Keen Edge", "Hellfire"), ()]


def names_and_remarks(book, **options):
    encounter, remarks = read(saved(book), "a.xlsx", **options)
    return [combatant.name for combatant in encounter.combatants], remarks


def test_tabs_of_different_sides_are_one_encounter():
    party, enemy = rows(f"{SIDELESS}\n{PARTY}"), rows(f"{SIDELESS}\n{ENEMY}")
    book = workbook(Loot=rows("name,side,range,count\nSword,left,1,2"), PCs=party, Enemies=enemy, Empty=[])
    book.create_sheet("Old").sheet_state = "hidden"
    encounter, remarks = read(saved(book), "a.xlsx")
    assert (encounter.title, encounter.combatants) == ("a", combatants(CLEAN))
    assert ["“Loot”" in remarks, "“Old”" in remarks, "Empty" in remarks] == [True, True, False]


def test_tabs_may_be_factions_or_single_characters():
    factions = {name: rows(f"name,role,row,hp\n{name}'s,servant,front,9") for name in ("Red", "Blue")}
    assert [c.faction for c in combatants(saved(workbook(**factions)), "a.xlsx")] == ["Red", "Blue"]
    characters = {line[:3]: zip(*rows(f"{HEADER}\n{line}"), strict=True) for line in (REN, MIO, ONI)}
    assert combatants(saved(workbook(**characters)), "a.xlsx") == combatants(CLEAN)


def test_of_tabs_with_the_same_side_the_open_one_is_read_and_the_others_named():
    fights = {name: rows(f"{HEADER}\n{ONI.replace('Oni', name)}") for name in ("Ogre", "Imp")}
    book = workbook(
        Party=rows(f"{HEADER}\n{REN}"),
        One=fights["Ogre"],
        Two=fights["Imp"],
        Bad=[*fights["Imp"], ["X", "enemy", "front", "lots"]],
    )
    names, remarks = names_and_remarks(book)
    assert (names, "“Two”, “Bad”" in remarks) == (["Ren", "Ogre"], True)
    book.active = 2
    assert names_and_remarks(book)[0] == ["Ren", "Imp"]
    book.active = 3
    assert "a.xlsx: Bad: row 3, column D (hp)" in refusal(saved(book), "a.xlsx")


def test_another_games_tab_is_set_aside():
    book = workbook(Foes=rows(f"{HEADER}\n{ONI}"), War=rows(f"{GRAIL}\nA,Red,,servant,front,9"))
    names, remarks = names_and_remarks(book, draft=True)
    assert (names, "“War”" in remarks) == (["Oni"], True)


def test_hidden_combatants_are_set_aside():
    book = workbook(*rows(CLEAN.replace("Mio,party", "Mio,") + "\nImp,,front,9,1"))
    book.active.row_dimensions[4].hidden = True
    assert "row 5, column B (side)" in refusal(saved(book), "a.xlsx")
    book.active["B5"] = "enemy"
    names, remarks = names_and_remarks(book)
    assert (names, "as hidden: row 4 (“Oni" in remarks) == (["Ren", "Mio", "Imp"], True)
    book.active.row_dimensions[5].hidden = True
    assert "as hidden: row 4" in refusal(saved(book), "a.xlsx")
    book = workbook(*zip(*rows(CLEAN), strict=True))
    book.active.column_dimensions["C"].hidden = True
    assert names_and_remarks(book) == (
        ["Ren", "Oni"],
        "Set aside, as hidden: column C (“Mio, party, rear, 22, 4”).",
    )


def test_a_combatant_merged_over_two_rows_is_one():
    book = workbook(*rows(f"{HEADER},skills\n{REN},Keen Edge\n,,,,,Hellfire\n{ONI}"))
    for column in "ABCDE":
        book.active.merge_cells(f"{column}2:{column}3")
    assert [c.skills for c in combatants(saved(book), "a.xlsx")] == [("Keen Edge", "Hellfire"), ()]


def test_a_merged_heading_stands_over_those_below_it():
    book = workbook(*rows("name,side,row,lane,HP,,Weapon,\n,,,,now,max,power,speed\nAki,party,1,1,20,20,5,3"))
    for merge in ("A1:A2", "B1:B2", "C1:C2", "D1:D2", "E1:F1", "G1:H1"):
        book.active.merge_cells(merge)
    (aki,) = combatants(saved(book), "a.xlsx", draft=True)
    assert (aki.hp, aki.weapon_power, aki.weapon_speed, aki.notes) == (20, 5, 3, "")


@pytest.mark.parametrize(
    ("name", "side", "is_assumed"),
    [
        *((name, "enemy", False) for name in ("第3話の敵", "Enemies (cave)", "caveMonsters", "3화 적 목록")),
        ("session3_party", "party", False),
        *((name, "party", True) for name in ("goblins", "Raiding party", "Enemy party", "도적", "無敵")),
    ],
)
def test_a_side_is_found_in_a_longer_name_or_said_to_be_assumed(name, side, is_assumed):
    tabs = saved(workbook(**{name: rows(f"{SIDELESS}\n{ENEMY}"), "Empty": []}))
    for data, file in [
        (f"{SIDELESS}\n{ENEMY}", f"{name}.csv"),
        (f"{SIDELESS}\n{name}\n{ENEMY}", "a.csv"),
        (tabs, "a.xlsx"),
    ]:
        encounter, remarks = read(data, file, draft=True)
        assert (encounter.combatants[0].side, "does not say" in remarks) == (side, is_assumed)


def test_a_tab_with_two_sides_stands_alone_and_joined_tabs_are_named():
    dragon = rows(f"{HEADER}\nDragon,enemy,front,90,3")
    names, remarks = names_and_remarks(workbook(Fight=rows(CLEAN), Dragon=dragon))
    assert (names, "set aside: “Dragon”" in remarks) == (["Ren", "Mio", "Oni"], True)
    names, remarks = names_and_remarks(workbook(Ours=rows(f"{HEADER}\n{REN}"), Dragon=dragon))
    assert (names, "one encounter: “Ours”, “Dragon”" in remarks) == (["Ren", "Dragon"], True)


@pytest.mark.parametrize("prefer", ["occult", None])
def test_the_gms_own_columns_do_not_change_the_game(prefer):
    sheet = "name,side,row,hp,Role,STR,Luck\nRen,party,front,26,Tank,12,3"
    assert read(sheet, prefer=prefer, draft=True)[0].game_id == "occult"


def test_lines_that_only_resemble_rows_are_kept_and_named():
    encounter, remarks = read(f'{HEADER},notes\n{REN},"Loot:\nsword, ring, gold, 10, 20"\n{ONI}')
    assert (encounter.combatants[0].notes, "look like rows" in remarks) == (
        "Loot:\nsword, ring, gold, 10, 20",
        True,
    )


FACTIONLESS, SABER, SHIRO = "name,role,row,hp", "A,servant,front,9", "B,master,rear,9"


@pytest.mark.parametrize(
    "above",
    [
        f"■ Red\n{FACTIONLESS}\n{SABER}\nCheck HP\n",
        f"Red\n{FACTIONLESS}\n{SABER}\nremember the bridge\n",
        f"赤\n{FACTIONLESS}\n{SABER}\n※令呪は残り2画\n",
        f"레드\n{FACTIONLESS}\n{SABER}\n다리를 조심하세요\n",
        f"Night\nfaction,{FACTIONLESS}\nRed,{SABER}\nCheck HP\n,",
    ],
)
def test_a_note_is_never_a_faction(above):
    assert "row 4, column A: “" in (message := refusal(above + SHIRO, draft=True))
    assert "may be a note" in message


def test_a_note_on_a_factions_tab_is_set_aside():
    red, blue = f"{FACTIONLESS}\n{SABER}\nTODO check HP\n{SHIRO}", f"{FACTIONLESS}\nC,servant,front,9"
    encounter, remarks = read(saved(workbook(Red=rows(red), Blue=rows(blue))), "a.xlsx")
    assert ([c.faction for c in encounter.combatants], "TODO" in remarks) == (["Red", "Red", "Blue"], True)


def test_one_tab_may_hold_all_the_other_factions():
    def tab(*factions):
        return rows("\n".join([GRAIL, *(f"{name}'s,{name},,servant,front,9" for name in factions)]))

    book = workbook(Us=tab("Red"), Them=tab("Blue", "Green"), Later=tab("Gold", "Gray"))
    names, remarks = names_and_remarks(book)
    assert (names, "set aside: “Later”" in remarks) == (["Red's", "Blue's", "Green's"], True)


def test_a_tab_with_no_side_is_asked_about_while_a_side_is_free():
    party, goblins = rows(f"{SIDELESS}\n{PARTY}"), rows(f"{SIDELESS}\n{ENEMY}")
    data, reports = saved(workbook(Heroes=party, Goblins=goblins, Cave=goblins)), []
    read_encounter("a.xlsx", data, draft=True, report=reports.append)
    assert (reports[0].unsided, "are set aside: “Cave”" in str(reports[0])) == (("Oni",), True)
    assert combatants(data, "a.xlsx", draft=True, side="enemy") == combatants(CLEAN)
    names, remarks = names_and_remarks(workbook(Heroes=party, Town=party, Enemies=goblins))
    assert (names, "are set aside: “Town”" in remarks) == (["Ren", "Mio", "Oni"], True)
