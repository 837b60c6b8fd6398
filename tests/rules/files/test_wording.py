"""In Japanese and Korean, messages call keys, values and skills by their names in that language."""

import re

import pytest

from tests.support.sheets import as_csv, read, refusal
from threefronts.rules import InputError, export, sample
from threefronts.rules.core.keys import changed, keys_of
from threefronts.rules.core.kinds import Text
from threefronts.rules.core.registry import game_by_id, game_ids
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.language import speaking
from threefronts.rules.samples import sample_names

pytestmark = pytest.mark.parametrize("language", ["ja", "ko"])


def english_in(message):
    """File names, rule ids and what a flag is called in TOML are the same in every language."""
    return set(re.findall("[a-z_]{3,}", re.sub(r"fight\.csv|\[[\w.-]+\]|true|false", "", str(message))))


@pytest.mark.parametrize("game_id", game_ids())
def test_a_sheets_faults(language, game_id):
    with speaking(language):
        text = export(sample(game_id, sample_names(game_id)[0]), "csv").content.decode("utf-8-sig")
        header, first = (line.split(",") for line in text.replace(", ", ";").splitlines()[:2])
        for at, key in enumerate(keys_of(game_by_id(game_id).combatant_type).values()):
            sheets = [] if isinstance(key.kind, Text) else [[header, [*first[:at], "☃", *first[at + 1 :]]]]
            if key.required:
                sheets += [[header, [*first[:at], "-", *first[at + 1 :]]], [header[:at] + header[at + 1 :]]]
            for rows in sheets:
                assert english_in(refusal(as_csv(rows))) == set()


def test_a_near_miss_of_a_skill_is_answered_in_the_readers_language(language):
    with speaking(language):
        message = refusal("name,side,row,hp,skills\nRen,party,front,9,Helfire")
        assert sample("occult", "duel").skill_label("Hellfire") in message


def test_a_report(language):
    with speaking(language):
        remarks = read(
            "題\n名前,陣営,隊列,体力,命中（近）,職\n蓮,味方,前衛,4/9,1,侍\n蓮,,前衛,9", draft=True
        )[1]
    assert (len(remarks.splitlines()), english_in(remarks)) == (6, set())


@pytest.mark.parametrize(
    ("game_id", "change"),
    [
        ("cards", {"skill": [{"name": "技", "effect": "heal", "hate": 3}]}),
        ("occult", {"skill": [{"name": "技", "effect": "cure", "amount": 3}]}),
        ("occult", {"skill": [{"name": "技", "effect": "physical"}]}),
    ],
)
def test_a_skills_faults(language, game_id, change):
    with speaking(language), pytest.raises(InputError) as caught:
        read_document(write_document(sample(game_id, sample_names(game_id)[0])) | change)
    assert english_in(caught.value) == set()


def test_a_key_is_also_given_as_typed_only_in_a_document(language):
    with speaking(language):
        duel = sample("occult", "duel")
        label = str(keys_of(type(duel.combatants[0]))["ward"].label)
        with pytest.raises(InputError, match=f"^{label}: "):
            changed(duel.combatants[0], ward=-1)
        document = write_document(duel)
        document["combatant"][0]["ward"] = -1
        with pytest.raises(InputError, match=f"{label}.ward.: ") as caught:
            read_document(document)
    assert english_in(caught.value) == {"ward"}
