"""The command line, as a GM types it."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support.disks import disk_full_after
from tests.support.encounters import DATA, reference
from threefronts.book.cli import main
from threefronts.book.cli.tables import table
from threefronts.rules import export, load_encounter, odds_table, sample, simulate
from threefronts.rules.core.registry import game_by_id, game_ids
from threefronts.rules.language import LANGUAGES
from threefronts.rules.prep.balance import Balancing


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command line in a folder that holds the three reference encounters."""
    monkeypatch.chdir(tmp_path)
    for game_id in game_ids():
        shutil.copy(DATA / f"{game_id}.toml", tmp_path)

    def run(line, status=0):
        try:
            ended = main(line.split())
        except SystemExit as stop:
            ended = stop.code
        printed = capsys.readouterr()
        assert ended == status, printed.err
        return printed

    return run


@pytest.mark.parametrize("game_id", game_ids())
def test_json_is_what_python_gives(run, game_id):
    encounter = reference(game_id)
    assert (
        json.loads(run(f"odds {game_id}.toml --json").out)["attacks"]
        == odds_table(encounter).to_json()["attacks"]
    )
    printed = json.loads(run(f"simulate {game_id}.toml --fights 30 --seed 4 --json").out)
    results = simulate(encounter, 30, 4)
    assert [printed[key] for key in ("fights", "seed", "wins", "undecided")] == [
        30,
        4,
        results.wins,
        results.undecided,
    ]


@pytest.mark.parametrize("game_id", game_ids())
@pytest.mark.parametrize("language", LANGUAGES)
def test_tables_name_everyone_and_carry_the_caveat(run, game_id, language):
    names = [combatant.name for combatant in reference(game_id).combatants]
    caveat = game_by_id(game_id).caveat
    for command in ("odds", "simulate --fights 10"):
        printed = run(f"{command} {game_id}.toml --lang {language}").out
        assert all(name in printed for name in names)
        assert not caveat or printed.count(caveat.in_language(language)) == 1


@pytest.mark.parametrize("form", ["", "--json"])
@pytest.mark.parametrize(
    "line",
    ["odds {}", "simulate {} --fights 10", "solve {} A B", "balance {} --hp-lost 20% --players Red --seed 1"],
)
def test_each_command_marks_the_stand_in_once(run, tmp_path, line, form):
    fighters = ["name,faction,role,row,hp,strength", "A,Red,servant,front,30,4", "B,Blue,servant,front,30,4"]
    (tmp_path / "duel.csv").write_text("\n".join(fighters))
    assert run(f"{line.format('duel.csv')} {form}").out.lower().count("stand-in") == 1


def test_wide_characters_line_up():
    lines = table("<>", ["Name", "HP"], [["千恵", "9"], ["민아 2", "10"], ["Zoe\u0301", "7"]]).splitlines()
    assert lines == ["Name    HP", "──────  ──", "千恵     9", "민아 2  10", "Zoe\u0301      7"]


def test_rulings_tactics_and_players_can_be_chosen(run):
    options = "--fights 20 --seed 1 --ruling no_limit=true --tactics Blue=plain --players Blue --json"
    printed = json.loads(run(f"simulate grail.toml {options}").out)
    assert (printed["undecided"], printed["players"]) == (0, "Blue")
    assert printed["tactics"] == {"pact": "sensible", "Blue": "plain"}


def test_solve(run):
    printed = run("solve occult.toml Ren Hound --chance 60%").out
    assert "For 60% it takes Accuracy 5 → 7, which gives 66.4%." in printed
    assert json.loads(run("solve occult.toml Ren Hound --chance 0.6 --json").out)["attacks"][0]["needed"] == {
        "accuracy": 7
    }


def test_solve_says_what_is_out_of_reach_and_asks_for_no_lower_stat(run):
    shutil.copy(DATA / "commands" / "solve_out_of_reach.csv", "far.csv")
    printed = run("solve far.csv Ren Wisp").out
    assert "Wisp is out of reach" in printed
    assert "That is enough for 60%. The least Accuracy that would do is 3." in printed
    assert not json.loads(run("solve far.csv Ren Wisp --json").out)["attacks"][0]["in_reach"]
    assert "reach" not in run("solve far.csv Ren Oni").out
    assert "Choose from: accuracy." in run("solve far.csv Ren Oni --stat hp", status=2).err


def test_balance_saves_its_answer_and_says_when_it_missed(run, duel):
    assert "cannot be reached" in run("balance duel.toml --win-rate 20 --seed 1", status=1).out
    printed = json.loads(run("balance duel.toml --hp-lost 0 --seed 1 -o same.toml --json").out)
    assert printed["reached"]
    assert load_encounter("same.toml") == load_encounter("duel.toml")


def test_exports_and_the_template(run):
    assert "ties" in run("export occult.toml --to csv -o a.csv --ruling ties=reroll").err
    assert load_encounter("a.csv").combatants == reference("occult").combatants
    assert run("export occult.toml --to toml").out.encode() == export(reference("occult"), "toml").content
    assert len(run("export a.csv --to ccfolia").out.splitlines()) == 8
    run("export a.csv --to udonarium -o a.zip")
    assert len(zipfile.ZipFile("a.zip").namelist()) == 8
    run("template cards -o party.csv")
    assert "Attacker" in run("odds party.csv").out


def test_a_workbook_is_written_as_a_template_and_as_an_export(run):
    run("template cards -o party.xlsx")
    assert load_encounter("party.xlsx").own_skills
    assert "-o" in run("export cards.toml --to xlsx", status=2).err
    assert not run("export cards.toml --to xlsx -o a.xlsx --ruling jokers=1").err
    assert load_encounter("a.xlsx") == reference("cards").with_rulings(jokers=1)


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("odds {}", "left_out"),
        ("solve {} Ren Oni", "left_out"),
        ("simulate {} --fights 10", "unplayed"),
        ("balance {} --hp-lost 0 --seed 1", "unplayed"),
    ],
)
def test_figures_name_the_skills_that_they_leave_out(run, tmp_path, line, key):
    rows = ["name,side,row,hp,weapon_damage,skills", "Ren,party,front,20,2d6,Juggling", "Oni,enemy,front,5"]
    (tmp_path / "a.csv").write_text("\n".join(rows))
    assert run(line.format("a.csv")).out.count(": Juggling.") == 1
    assert json.loads(run(line.format("a.csv") + " --json").out)[key] == ["Juggling"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("60", "60%"),
        ("60%", "60%"),
        ("0.6", "60%"),
        ("６０％", "60%"),
        ("1%", "1%"),
        ("2", "2%"),
        ("100", "100%"),
    ],
)
def test_a_percentage_is_read_as_it_was_meant(run, typed, read):
    assert f" {read}" in run(f"solve occult.toml Ren Hound --chance {typed}").out


@pytest.fixture
def duel(tmp_path):
    harmless = sample("occult", "duel").with_combatant("Oni", weapon_damage=None)
    (tmp_path / "duel.toml").write_bytes(export(harmless, "toml").content)


WRITERS = ["template occult", "export occult.toml --to csv", "balance duel.toml --hp-lost 0"]


@pytest.mark.parametrize("command", WRITERS)
def test_a_file_is_replaced_only_by_force(run, duel, tmp_path, command):
    (mine := tmp_path / "mine").write_text("an evening's work")
    mine.chmod(0o600)
    (tmp_path / "link").symlink_to(mine)
    for name in ("mine", "link"):
        assert "add --force" in run(f"{command} -o {name}", status=2).err
    assert mine.read_text() == "an evening's work"
    run(f"{command} -o link --force")
    assert "Ren" in mine.read_text("utf-8")
    assert mine.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("command", WRITERS)
def test_a_write_that_is_cut_short_leaves_things_as_they_were(run, duel, tmp_path, command):
    (tmp_path / "mine").write_text("an evening's work")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with disk_full_after(20):
        for name in ("mine", "new"):
            assert "cannot be written" in run(f"{command} -o {name} --force", status=2).err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("name", ["cards.toml", "no/folder.toml"])
def test_balance_refuses_a_destination_before_it_searches(run, monkeypatch, name):
    monkeypatch.setattr(Balancing, "finish", None)
    assert name in run(f"balance occult.toml --win-rate 80 -o {name}", status=2).err


def test_a_pipe_needs_no_force_and_stays_a_pipe(run):
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        run("export occult.toml --to toml -o pipe")
        assert pipe.read() == export(reference("occult"), "toml").content


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("odds nowhere.toml", "nowhere.toml: The file cannot be opened"),
        ("odds cards.toml --ruling joker=1", "--ruling: Unknown key “joker”. Did you mean “jokers”?"),
        ("simulate cards.toml --fights 99999999999", "from 1 to 1000000"),
        ("simulate grail.toml --players Bleu", "Did you mean “Blue”?"),
        ("balance grail.toml --win-rate 50", "turn limit"),
        ("balance cards.toml --win-rate most", "percentage"),
        ("balance cards.toml --win-rate 1", "could mean 1% or 100%"),
        ("balance cards.toml --hp-lost 1.0", "could mean 1% or 100%"),
        ("solve occult.toml Ren Hound --chance １", "could mean 1% or 100%"),
        ("export cards.toml --to udonarium", "-o goblins-in-the-cellar.zip"),
        ("export cards.toml --to toml -o cards.toml --force", "the file being read"),
        ("template cards -o . --force", "is a folder"),
        ("export cards.toml --to csv -o cards.xlsx", "should end in .csv"),
        ("export cards.toml --to toml -o cards.tsv", "should end in .toml"),
        ("export cards.toml --to csv -o no/folder.csv", "cannot be written"),
        ("serve --port 99999", "from 0 to 65535"),
    ],
)
def test_bad_input_gets_status_2_and_a_reason(run, line, message):
    printed = run(line, status=2)
    assert message in printed.err
    assert printed.out == ""


def test_odds_is_utf8_on_any_pipe_and_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "threefronts.book", "odds", DATA / "cards.toml"]
    done = subprocess.run(
        command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert "千恵" in done.stdout.decode()
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert not imported & {"sympy", "openpyxl", "ipywidgets", "tornado", "babel"}


def test_what_a_sheet_sets_aside_goes_to_standard_error(run, tmp_path):
    (tmp_path / "a.csv").write_bytes(export(reference("occult"), "csv").content + b"Total,,,99")
    printed = run("odds a.csv --json")
    assert json.loads(printed.out) == json.loads(run("odds occult.toml --json").out)
    assert printed.err.startswith("a.csv: Loaded ")
    assert "“Total, 99”" in printed.err


@pytest.mark.parametrize(
    ("locale", "option", "heading"),
    [
        ("ja_JP.UTF-8", "", "名前"),
        ("ko_KR", "", "이름"),
        ("kok_IN", "", "name"),
        ("ja_JP", "--lang en", "name"),
    ],
)
def test_the_language_follows_the_systems_locale(run, monkeypatch, locale, option, heading):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", locale)
    assert run(f"template occult {option}").out.lstrip("\ufeff").startswith(f"{heading},")


def test_tactics_take_a_team_as_the_report_names_it(run):
    printed = run("simulate occult.toml --fights 1 --tactics 敵=plain --lang ja --json").out
    assert json.loads(printed)["tactics"] == {"party": "sensible", "enemy": "plain"}


@pytest.fixture
def duels(tmp_path):
    duel = sample("occult", "duel").with_combatant("Ren", hp=50)
    for name in ("a.toml", "b.csv"):
        (tmp_path / name).write_bytes(export(duel, name[2:]).content)


def test_several_files_are_an_adventure(run, duels):
    def simulated(files):
        return json.loads(run(f"simulate {files} --fights 200 --seed 4 --json").out)

    alone, both, rested = map(
        simulated, ("a.toml", "a.toml b.csv", "a.toml b.csv --rest hp=50% --rest fallen")
    )
    first, second = both["encounters"]
    assert (first["wins"], second["fights"]) == (alone["wins"], alone["wins"]["party"])
    assert both["wins"] == {"party": second["wins"]["party"], "enemy": 200 - second["wins"]["party"]}
    assert both["wins"]["party"] < rested["wins"]["party"]
    run("export a.toml b.csv --rest hp=50%,fallen --to toml -o both.toml")
    assert simulated("both.toml") == rested


@pytest.mark.parametrize("game_id", game_ids())
@pytest.mark.parametrize("language", LANGUAGES)
def test_an_adventures_report_has_each_encounter(run, game_id, language):
    printed = run(f"simulate {game_id}.toml {game_id}.toml --fights 3 --rest all --lang {language}").out
    assert all(f"\n{number}. " in printed for number in (1, 2))


def test_one_encounter_of_an_adventure_is_balanced_and_saved(run, duels):
    line = "balance a.toml b.csv --win-rate 70 --encounter 2 --seed 1 -o"
    assert "being read" in run(f"{line} b.csv --force", 2).err
    assert "2. b\n  Oni: " in run(f"{line} out.toml").out
    runs = json.loads(run("simulate out.toml --fights 1000 --seed 2 --json").out)
    assert runs["win_rates"]["party"]["value"] == pytest.approx(0.7, abs=0.06)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("simulate a.toml --rest all", "--rest: This is for an adventure"),
        ("simulate a.toml b.csv --rest hp=lots", "--rest: Rest: hp: “lots”"),
        ("simulate a.toml cards.toml", "cards.toml: This file is for another game"),
        ("balance a.toml b.csv --win-rate 50 --encounter 3", "--encounter: “3” should be"),
        ("export a.toml b.csv --to csv", "only as TOML"),
    ],
)
def test_a_slip_about_an_adventure_is_named(run, duels, line, words):
    assert words in run(line, 2).err
