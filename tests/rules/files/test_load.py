"""Files as people really save them."""

import io
import zipfile

import pytest

from tests.support.encounters import DATA, reference
from tests.support.sheets import combatants, read, refusal, saved, with_tab_edited, workbook
from threefronts.rules import InputError, load_encounter
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.registry import game_by_id, game_ids
from threefronts.rules.files import grids
from threefronts.rules.files.headings import heading_of
from threefronts.rules.files.load import MAX_FILE_BYTES, read_encounter
from threefronts.rules.files.report import LoadWarning
from threefronts.rules.files.workbook import MAX_UNPACKED_BYTES
from threefronts.rules.language import LANGUAGES, speaking

HEADER = ["name", "side", "row", "hp", "accuracy", "weapon_damage"]
ROWS = [["千恵", "party", "front", 26, 5, "2d6+4"], ["ゴブリン", "enemy", "front", 12, -1, "1d6"]]
CLEAN = "".join(",".join(map(str, row)) + "\n" for row in [HEADER, *ROWS])


def test_a_clean_sheet():
    encounter = read_encounter("Night raid.csv", CLEAN.encode())
    assert (encounter.game_id, encounter.title) == ("occult", "Night raid")
    assert [(c.name, c.hp, c.accuracy, c.ward) for c in encounter.combatants] == [
        ("千恵", 26, 5, 0),
        ("ゴブリン", 12, -1, 0),
    ]


VARIANTS = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";"),
    "spaces": CLEAN.replace(",", " , "),
    "title rows": "Tonight, at the shrine, round 2\n,,,\n" + CLEAN,
    "empty rows and columns": "".join(f",{line},,\n,,,,\n" for line in CLEAN.splitlines()),
    "capitals": CLEAN.upper().replace("_", " "),
    "full-width": CLEAN.replace("26", "２６").replace("2d6+4", "２ｄ６＋４").replace("hp", "ＨＰ"),
    "decimals": CLEAN.replace("26", "26.0"),
    "repeated header": CLEAN.replace("ゴブリン", ",".join(HEADER) + "\nゴブリン"),
    "a column of notes": CLEAN.replace("\n", ",備考\n", 1) + ",,,,,,Bring dice",
    "Japanese header": CLEAN.replace(",".join(HEADER), "名前,陣営,隊列,体力,命中力,武器ダメージ"),
    "Korean header": CLEAN.replace(",".join(HEADER), "이름,진영,열,체력,명중,무기 대미지"),
    "values in both": CLEAN.replace("party,front", "味方,前衛").replace("enemy,front", "적,전위"),
    "a workbook under the wrong name": saved(workbook(["Tonight"], [], HEADER, *ROWS)),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_sheet_loads_like_the_clean_one(variant):
    assert combatants(VARIANTS[variant]) == combatants(CLEAN)


@pytest.mark.parametrize(
    ("language", "encoding", "first", "second", "named"),
    [
        ("ko", "cp949", "똠양", "준", "CP949"),
        ("ja", "cp932", "剣士", "髙橋", "Shift JIS"),
        ("ja", "cp932", "蓮", "鬼", "Shift JIS"),
        ("en", "cp1252", "Hélène", "Oni", "Windows-1252"),
        ("en", "cp949", "민아", "도깨비", "EUC-KR"),
        ("ja", "utf-8", "Zoé", "Beë Nîsä", ""),
    ],
)
def test_a_few_names_are_enough_to_read_each_encoding(language, encoding, first, second, named):
    sheet = CLEAN.replace("千恵", first).replace("ゴブリン", second).encode(encoding)
    with speaking(language):
        encounter, remarks = read(sheet)
    assert [c.name for c in encounter.combatants] == [first, second]
    assert named in remarks if named else not remarks


def test_a_refusal_names_the_encoding_that_may_be_its_cause():
    assert "read as Western (Windows-1252)" in refusal("名前,体力\n蓮,9".encode("cp932"))


def test_toml_from_notepad():
    text = (DATA / "cards.toml").read_text("utf-8").replace("\n", "\r\n")
    assert read_encounter("cellar.toml.txt", text.encode("utf-8-sig")) == reference("cards")
    assert "must be saved as UTF-8" in refusal(text.encode("utf-16"), "cellar.toml")


@pytest.mark.parametrize("game_id", game_ids())
def test_each_label_in_each_language_names_its_own_key(game_id):
    for name, key in keys_of(game_by_id(game_id).combatant_type).items():
        assert {heading_of(game_by_id(game_id), key.label.in_language(code)).key for code in LANGUAGES} == {
            name
        }


def test_the_columns_tell_the_game():
    sheets = {
        "occult": "name,side,row,hp\nA,party,front,9\nB,enemy,front,9",
        "cards": "name,side,row,lane,hp\nA,party,1,1,9\nB,enemy,1,1,9",
        "grail": "名前,陣営,役割,列,HP\nA,赤,マスター,前衛,9\nB,青,サーヴァント,前衛,9",
    }
    assert [read_encounter("a.csv", sheet.encode()).game_id for sheet in sheets.values()] == list(sheets)


def test_a_party_alone_is_a_draft():
    party = "name,row,hp\nRen,front,26"
    assert combatants(party, draft=True)[0].side == "party"
    assert "lacks these columns: side" in refusal(party)


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Title\n\n" + CLEAN.replace("12", "lots"), "row 5, column D (hp): “lots” should be a whole number"),
        (CLEAN.replace("12", "1.250"), "row 3, column D (hp): “1.250”"),
        (CLEAN.replace("12", ""), "row 3, column D (hp): The key “hp” is missing"),
        (CLEAN.replace("1d6", "999d999"), "row 3, column F (weapon_damage): “999d999” is past the limits"),
        (
            CLEAN.replace("accuracy", "acuracy"),
            "row 1, column E: Unknown key “acuracy”. Did you mean “accuracy”?",
        ),
        (CLEAN.replace("accuracy", "HP"), "row 1, column E: The key “hp” is given twice"),
        (CLEAN.replace("1d6", "1d6,3"), "row 3, column G: “3” is in a column with no header"),
        (CLEAN.replace("enemy,front", "enemy,rear"), "[occult.rear]"),
        (CLEAN.splitlines()[0], "nobody under the header"),
        ("", "No header"),
        (CLEAN + "".join(f"n{n},enemy,front,1\n" for n in range(300)), "At most 200 combatants"),
        (CLEAN + "\n" * grids.MAX_ROWS + "Far,enemy,front,1", "limit of 2000 rows"),
        ("x" * 11_000_000, "over the limit of 2 MB"),
        (bytes(range(256)) * 4, "No header"),
    ],
    ids=lambda value: value[-30:] if len(value) < 90 else "",
)
def test_a_bad_sheet_is_refused_with_its_place(sheet, message):
    assert refusal(sheet).startswith("fight.csv: ")
    assert message in refusal(sheet)


def test_other_bad_files(tmp_path):
    assert "line 2" in refusal('game = "cards"\ntitle = \n', "a.toml")
    assert "not valid TOML" in refusal("a = " + "[" * 1500, "a.toml")
    assert "Line 1 has too long a chain" in refusal("a." * 20_000 + "a = 1", "a.toml")
    assert "over the limit of 0.5 MB" in refusal("[[combatant]]\n" * 40_000, "a.toml")
    assert "a special space" in refusal('game =\u3000"cards"', "a.toml")
    assert ".xlsx" in refusal(b"\xd0\xcf\x11\xe0", "old.xls")
    assert "not a readable workbook" in refusal(saved(workbook(HEADER))[:900], "cut.xlsx")
    assert "over the limit" in refusal(bytes(MAX_FILE_BYTES + 1), "big.xlsx")
    with pytest.raises(InputError, match="cannot be opened"):
        load_encounter(tmp_path / "missing.toml")


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    content = io.BytesIO(saved(workbook(HEADER, *ROWS)))
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(MAX_UNPACKED_BYTES))
    assert "unpacks to over 5 MB" in refusal(content.getvalue(), "a.xlsx")


@pytest.mark.parametrize("cell", ["A1048576", "XFD2"])
def test_a_giant_sheet_is_refused(cell):
    book = workbook(HEADER, *ROWS)
    book.active[cell] = "stray"
    assert "over the limit of 2000 rows, 200 columns" in refusal(saved(book), "a.xlsx")


def test_a_formula_that_was_never_calculated_is_not_taken_for_a_blank():
    book = workbook(HEADER, *ROWS)
    book.active["E2"] = "=2+3"
    assert "row 2, column E (accuracy): “=2+3”" in refusal(saved(book), "a.xlsx")


def test_a_merged_cell_holds_for_each_of_its_rows():
    book = workbook(HEADER, *ROWS)
    book.active.merge_cells("E2:E3")
    assert [c.accuracy for c in combatants(saved(book), "a.xlsx")] == [5, 5]


def test_a_tab_is_read_as_xml_within_bounds():
    book = workbook(HEADER, *ROWS)
    book.active.merge_cells("E2:E3")
    requoted = with_tab_edited(book, b'ref="E2:E3"', b"\nref='E2:E3'")
    assert [c.accuracy for c in combatants(requoted, "a.xlsx")] == [5, 5]
    crowded = with_tab_edited(book, b"</row>", b'<c\nr="A1"/>' * grids.MAX_CELLS + b"</row>")
    assert "over the limit" in refusal(crowded, "a.xlsx")
    with_entity = with_tab_edited(book, b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet')
    assert "not a readable workbook" in refusal(with_entity, "a.xlsx")


def test_the_open_tab_is_read_and_else_the_first_with_a_header():
    fights = {
        title: [HEADER, ROWS[0], ["Oni", "enemy", "front", hp]] for title, hp in (("One", 11), ("Two", 22))
    }
    book = workbook(Plan=[["Notes for tonight"]], **fights)
    assert read(saved(book), "a.xlsx")[0].title == "a (One)"
    book.active = 2
    assert read(saved(book), "a.xlsx")[0]["Oni"].hp == 22


def test_python_hears_of_what_was_set_aside(tmp_path):
    (path := tmp_path / "a.csv").write_text(CLEAN + "Total,,,38", "utf-8")
    with pytest.warns(LoadWarning, match="row 4") as caught:
        load_encounter(path)
    assert caught[0].filename == __file__
    load_encounter(path, report=(reports := []).append)
    assert reports[0].loaded == "Loaded 2 combatants: Party (千恵), Enemies (ゴブリン)."
