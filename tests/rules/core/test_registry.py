import os
import pickle
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.support.plug_ins import installed
from threefronts.rules import InputError, export, sample
from threefronts.rules.core.registry import game_by_id, game_ids, games
from threefronts.rules.files.document import read_document
from threefronts.rules.files.load import read_encounter
from threefronts.rules.language import speaking
from threefronts.rules.samples import sample_names


def python(code, stdin=b"", **environment):
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, input=stdin, capture_output=True, env=os.environ | environment)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().strip()


def test_an_unknown_game_is_refused_with_the_installed_ones_in_their_order():
    with pytest.raises(InputError, match="“chess” should be one of: cards, occult, grail"):
        sample("chess", "opening")


@pytest.mark.parametrize("word", ["grail", "GRAIL", "The Grail War game", "聖杯戦争ゲーム"])
def test_a_file_may_call_its_game_by_name(word):
    assert read_document({"game": word}, draft=True).game_id == "grail"


def test_a_command_imports_only_its_own_game_and_no_widget(tmp_path):
    file = tmp_path / "bridge.toml"
    file.write_bytes(export(sample("grail", "bridge"), "toml").content)
    code = (
        f"import sys; from threefronts.book.cli import main; main(['odds', {str(file)!r}]);"
        "print([m for m in sys.modules if m.endswith(('.manifest', 'threefronts.widgets'))])"
    )
    assert python(code).splitlines()[-1] == "['threefronts.rules.grail.manifest']"


def test_a_game_is_found_by_its_entry_point_alone(tmp_path):
    (info := tmp_path / "other-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: other\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[threefronts.games]\nother = other:GAME\n")
    (tmp_path / "other.py").write_text(
        "import dataclasses, threefronts.rules.cards.manifest as cards\n"
        "GAME = dataclasses.replace(cards.GAME, id='other', order=0)\n"
    )
    code = "from threefronts.rules.core.registry import games; print(*(game.id for game in games()))"
    assert python(code, PYTHONPATH=str(tmp_path)) == "other cards occult grail"


@pytest.mark.parametrize(
    ("manifest", "reason"),
    [
        ("no_such_package:GAME", "No module named 'no_such_package'"),
        ("json:GAME", "has no attribute 'GAME'"),
        ("json:loads", "json:loads is not a Game"),
        ("threefronts.rules.cards.manifest:GAME", "is not a Game with that id"),
    ],
)
def test_a_broken_game_is_named_and_leaves_the_others_working(manifest, reason):
    cellar = sample("cards", "cellar")
    with installed(broken=manifest):
        with pytest.raises(InputError, match=f"“broken” is installed but cannot be loaded.*{reason}"):
            read_document({"game": "broken"})
        with pytest.warns(UserWarning, match="“broken”"):
            assert [game.id for game in games()] == ["cards", "occult", "grail"]
        assert read_encounter("cellar.csv", export(cellar, "csv").content).combatants == cellar.combatants


def test_a_manifest_that_names_a_key_its_combatants_lack_is_refused():
    with pytest.raises(TypeError, match="lacks these keys: clan"):
        replace(game_by_id("cards"), group_key="clan")


def test_an_encounter_unpickled_in_another_process_is_the_same_and_hashes_alike():
    encounters = {sample(game, name): (game, name) for game in game_ids() for name in sample_names(game)}
    code = (
        "import pickle, sys; from threefronts.rules import sample; sent = pickle.load(sys.stdin.buffer);"
        "print(sum(sent[sample(*where)] == where for where in sent.values()))"
    )
    assert python(code, pickle.dumps(encounters), PYTHONHASHSEED="1") == str(len(encounters))


def test_an_encounter_goes_by_the_built_in_skills_that_it_holds():
    encounter = sample("cards", "wolves")
    skill = encounter.built_in_skills[0]
    other = replace(encounter, built_in_skills=(replace(skill, bonus=42), *encounter.built_in_skills[1:]))
    assert other.skill(skill.name).bonus == 42
    assert len({encounter, other}) == 2
    with speaking("ja"):
        assert pickle.loads(pickle.dumps(other)).skill_label(skill.name) != skill.name
