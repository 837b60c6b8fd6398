import base64
import re
import zlib
from pathlib import Path

import pytest

from threefronts.rules import InputError, load_encounter
from threefronts.rules.core.registry import game_ids
from threefronts.rules.files.link import MAX_LINK_BYTES, read_link, write_link

DATA = Path(__file__).parents[2] / "data"


def link_to(content):
    return "encounter=" + base64.urlsafe_b64encode(zlib.compress(content)).decode()


@pytest.mark.parametrize("game_id", game_ids())
def test_a_link_carries_the_whole_encounter_in_a_few_safe_characters(game_id):
    encounter = load_encounter(DATA / f"{game_id}.toml").with_combatant(0, name="<b>#千恵 도윤&=")
    link = write_link(encounter)
    assert read_link(link) == encounter
    assert re.fullmatch(r"encounter=[\w-]{100,1500}", link, re.ASCII)


def test_a_link_keeps_a_ruling_that_is_set_to_its_default():
    encounter = load_encounter(DATA / "occult.toml").with_rulings(ties="defender")
    assert "ties" in read_link(write_link(encounter)).fixed_rulings


def test_a_link_may_hold_a_draft():
    assert read_link(link_to(b'{"game": "grail"}')).combatants == ()


def test_a_link_that_is_cut_anywhere_is_refused():
    link = write_link(load_encounter(DATA / "occult.toml"))
    for length in range(len(link)):
        with pytest.raises(InputError, match="cut short"):
            read_link(link[:length])


@pytest.mark.parametrize(
    "link",
    ["encounter=命中", link_to(b"\xff\xfe{"), link_to(b"[" * 100_000), link_to(b"null")],
    ids=["not base64", "not text", "nested", "nothing"],
)
def test_a_damaged_link_is_refused(link):
    with pytest.raises(InputError, match="damaged"):
        read_link(link)


def test_a_link_is_checked_as_a_file_is():
    with pytest.raises(InputError, match="Did you mean “title”"):
        read_link(link_to(b'{"game": "cards", "titel": "x"}'))


def test_a_link_past_the_limit_is_refused_packed_or_unpacked():
    for link in (link_to(b" " * (MAX_LINK_BYTES * 5)), "encounter=" + "A" * MAX_LINK_BYTES):
        with pytest.raises(InputError, match="limit of 2 MB"):
            read_link(link)
