"""An adventure's own file."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from threefronts.rules import (
    Adventure,
    InputError,
    export,
    load_adventure,
    load_encounter,
    sample,
    simulate_adventure,
)
from threefronts.rules.adventure.document import export_adventure, read_adventure, write_adventure
from threefronts.rules.core.registry import game_ids
from threefronts.rules.files.document import read_document
from threefronts.rules.language import speaking
from threefronts.rules.samples import library_encounters

MANUAL = (Path(__file__).parents[3] / "docs" / "adventures.md").read_text("utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def load(tmp_path):
    (tmp_path / "pass.toml").write_bytes(export(sample("occult", "mountain-pass"), "toml").content)

    def load(old="", new=""):
        assert old in EXAMPLE
        (path := tmp_path / "road.toml").write_text(EXAMPLE.replace(old, new, 1), "utf-8")
        return load_adventure(path, report=reports.append)

    load.reports = reports = []
    return load


def reread(adventure):
    return read_adventure(tomllib.loads(export_adventure(adventure).content.decode()))


def test_the_manuals_example_opens_and_is_written_whole(load):
    adventure = load()
    assert [[one.name for one in each.combatants][:4] for each in adventure.encounters] == [
        ["Ren", "Sae", "Hound 1", "Hound 2"],
        ["Ren", "Sae", "Goro", "Oni"],
    ]
    assert load.reports[-1].remarks == ("The adventure's party takes the place of: Kaz.",)
    assert [str(stage.rest) for stage in adventure.stages] == ["HP +50%, essence +2"] * 2
    assert (
        reread(adventure) == adventure == read_adventure(json.loads(json.dumps(write_adventure(adventure))))
    )
    assert simulate_adventure(adventure, 10, 1, cores=1).fights == 10


@pytest.mark.parametrize("game_id", game_ids())
@pytest.mark.parametrize("language", ["en", "ja"])
def test_whatever_is_written_is_read(game_id, language):
    with speaking(language):
        for name in library_encounters(game_id):
            adventure = Adventure.of([sample(game_id, name)] * 3, title='"Thrice"\\').with_rest(
                "all", after=1
            )
            assert reread(adventure) == adventure


def test_the_party_can_come_from_a_sheet_beside_it(tmp_path):
    duel = sample("occult", "duel")
    (tmp_path / "duel.csv").write_bytes(export(duel, "csv").content)
    text = 'game = "occult"\nparty_file = "duel.csv"\nrulings = {ties = "reroll"}\n'
    text += '[[encounter]]\nfile = "duel.csv"'
    (tmp_path / "one.toml").write_text(text)
    (encounter,) = load_adventure(tmp_path / "one.toml").encounters
    assert (encounter.combatants, encounter.rulings.ties) == (duel.combatants, "reroll")
    with pytest.raises(InputError, match="cannot be opened from here"):
        read_adventure(tomllib.loads(text))
    with pytest.raises(InputError, match="This is an adventure"):
        load_encounter(tmp_path / "one.toml")


def with_zap(dice, holder):
    table = tomllib.loads(export(sample("occult", "duel"), "toml").content.decode())
    table["combatant"][holder]["skills"] = ["Zap"]
    return table | {
        "skill": [{"name": "Zap", "dice": dice, "status": "Dazed"}],
        "status": [{"name": "Dazed"}],
    }


def test_own_skills_go_with_their_holders_and_never_change_meaning():
    ours, also_ours, theirs = (
        read_document(with_zap(*each)) for each in (("1d6", 0), ("3d6", 0), ("3d6", 1))
    )
    adventure = Adventure.of([ours, sample("occult", "duel"), also_ours])
    assert {str(each.skill("Zap").dice) for each in reread(adventure).encounters} == {"1d6"}
    with pytest.raises(InputError, match=r"encounter 2.*“Zap” means one thing for the party"):
        Adventure.of([ours, theirs]).check()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 1", "format = 2\nnews = 1", "Format 2 needs a newer"),
        ('game = "occult"', "", "“game” is missing"),
        ("title =", "titel =", "Did you mean “title”"),
        ('hp = "50%"', 'hp = "150%"', "rest: hp: “150%” should be a whole number, a share"),
        ("essence = 2", "esence = 2", "Rest: Unknown key “esence”. Did you mean “essence”"),
        ("essence = 2", 'uses = "Herbal Tonik"', "Did you mean “Herbal Tonic”"),
        ("hp = 26", "hp = 0", r"member: combatant 1 \(Ren\): hp"),
        ("hp = 14", "hp = 0", r"encounter 1 \(The ford\): combatant 1 \(Hound\): hp"),
        ('side = "enemy"', 'side = "party"', "encounter 1.*someone on each side"),
        ('name = "Sae"', 'name = "Oni"', "encounter 2.*“Oni” is used twice"),
        ('"pass.toml"', '"lost.toml"', "encounter 2: .*lost.toml: .*no such file"),
        ('"pass.toml"', '"road.toml"', "This is an adventure"),
        ('"pass.toml"', '"../pass.toml"', "in the adventure's folder"),
        ('"Goro"', '"Gorou"', "guests: .*Did you mean “Goro”"),
        ("[rest]", 'party_file = "pass.toml"\n[rest]', "only one of those"),
    ],
)
def test_a_slip_is_named_with_its_place(load, old, new, words):
    with pytest.raises(InputError, match=f"road.toml: .*{words}"):
        load(old, new)
