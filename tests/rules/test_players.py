"""An encounter knows who its players are, and nothing guesses it without saying so."""

import json
from dataclasses import replace

import pytest

from threefronts.book.cli import main
from threefronts.rules import Fight, InputError, balance, export, sample, simulate
from threefronts.rules.core.players import assumption, players_group
from threefronts.rules.core.registry import game_ids
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.files.link import read_link, write_link
from threefronts.rules.files.load import read_encounter
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.language import LANGUAGES, speaking
from threefronts.rules.samples import sample_names

HARBOR = sample("grail", "harbor")
ASSUMED = "does not say who the players are, so Red is assumed"


def moved(encounter, *moves):
    for who, faction in moves:
        encounter = encounter.with_combatant(who, faction=faction)
    return encounter


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game_id", game_ids())
def test_every_sample_knows_its_players(game_id, language):
    with speaking(language):
        samples = [sample(game_id, name) for name in sample_names(game_id)]
    assert all(one.players in one.groups for one in samples)


@pytest.mark.parametrize(
    "encounter", [HARBOR.with_players("Blue"), sample("occult", "duel").with_players("enemy")]
)
def test_files_links_and_saved_fights_keep_the_players(encounter):
    copies = [
        read_encounter("a.toml", export(encounter, "toml").content),
        read_link(write_link(encounter)),
        read_fight(write_fight(Fight(encounter))).encounter,
    ]
    assert [copy.players for copy in copies] == [encounter.groups[1]] * 3


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("players", ["Blue", ""])
def test_a_sheet_keeps_the_players(language, players):
    with speaking(language):
        exported = export(replace(HARBOR, players=players), "csv")
    assert (read_encounter("a.csv", exported.content).players, exported.left_out) == (players, [])


def test_a_sheet_marks_the_players_on_any_of_their_rows_and_in_one_faction_only():
    sheet = """name,faction,role,row,hp,Player,players
Ogre,Wild,servant,front,30,GM,{}
Mina,Ours,master,front,15,Tanaka,○
Knight,Ours,servant,front,30,Tanaka,
"""
    encounter = read_encounter("a.csv", sheet.format("no").encode(), report=lambda report: None)
    assert (encounter.players, encounter["Mina"].notes) == ("Ours", "Player: Tanaka")
    with pytest.raises(InputError, match=r"row 3, column G \(players\).*: Wild, Ours"):
        read_encounter("a.csv", sheet.format("yes").encode())


def test_a_file_s_players_are_read_as_typed_and_a_misspelling_is_named():
    document = write_document(HARBOR)
    assert read_document(document | {"players": " blue"}).players == "Blue"
    assert read_document(document | {"players": "Bleu"}, draft=True).players == ""
    with pytest.raises(InputError, match=r"players: .*Did you mean “Blue”"):
        read_document(document | {"players": "Bleu"})


@pytest.mark.parametrize(
    ("moves", "players"),
    [
        ([(0, "Heroes"), (1, "Heroes")], "Heroes"),
        ([(0, "Heroes"), (1, "Hereos"), (1, "Heroes")], "Heroes"),
        ([(0, "Turncoat")], "Red"),
        ([(2, "Foes"), (3, "Foes")], "Red"),
        ([(0, "Blue"), (1, "Blue")], ""),
        ([(0, "Mixed"), (2, "Mixed"), (1, "Mixed")], ""),
    ],
)
def test_the_players_follow_a_renaming_but_never_into_the_opponents(moves, players):
    assert moved(HARBOR, *moves).players == players


def test_a_fixed_side_is_not_renamed():
    duel = sample("occult", "duel")
    assert duel.with_combatant(1, side="party").with_combatant(0, side="enemy").players == "party"
    assert replace(duel, combatants=duel.combatants[:1]).with_combatant(0, side="enemy").players == "party"


def test_balancing_spares_the_players_wherever_they_are_listed():
    listed_last = replace(HARBOR, combatants=HARBOR.combatants[::-1])
    balanced = balance(listed_last, "hp_lost", 0.1, ["attack"], seed=1, fights=50)
    assert balanced.changes and balanced.encounter.combatants[2:] == listed_last.combatants[2:]
    assert "assumed" not in balanced.verdict


def test_verdicts_say_whom_they_assumed():
    unknown = replace(HARBOR, players="")
    results = simulate(unknown, 20, seed=1, cores=1)
    assert ASSUMED in results.outlook().verdict and "assumed" not in results.outlook("Red").verdict
    balanced = balance(unknown, "hp_lost", 0.3, seed=1, fights=25)
    assert ASSUMED in balanced.verdict and balanced.encounter.players == ""


@pytest.mark.parametrize(
    ("in_file", "option", "players", "is_assumed"),
    [("Blue", [], "Blue", False), ("Blue", ["--players", "red"], "Red", False), ("", [], "Red", True)],
)
def test_commands_take_the_option_then_the_file(tmp_path, capsys, in_file, option, players, is_assumed):
    path = tmp_path / "a.toml"
    path.write_bytes(export(replace(HARBOR, players=in_file), "toml").content)
    command = ["simulate", str(path), "--fights", "20", "--lang", "en", *option]
    main(command)
    assert (ASSUMED in " ".join(capsys.readouterr().out.split())) == is_assumed
    main([*command, "--json"])
    found = json.loads(capsys.readouterr().out)
    assert (found["players"], found["players_assumed"]) == (players, is_assumed)


def test_an_empty_draft_has_no_players_and_assumes_none():
    empty = read_document({"game": "grail"}, draft=True)
    assert (players_group(empty), assumption(empty)) == ("", "")
