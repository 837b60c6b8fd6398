import json
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.saves.corpus import FIGHTS
from threefronts.rules import Fight, InputError, load_encounter
from threefronts.rules.core.keys import changed
from threefronts.rules.core.plain import to_json
from threefronts.rules.core.registry import game_ids, game_of
from threefronts.rules.files.document import read_document
from threefronts.rules.files.fight_record import write_record
from threefronts.rules.files.saved_fight import FORMAT, MAX_BYTES, read_fight, write_fight

DATA = Path(__file__).parents[2] / "data"
every_game = pytest.mark.parametrize("game_id", game_ids())


def half_played(game_id):
    encounter = load_encounter(DATA / f"{game_id}.toml").with_combatant(0, name='命中 "<b>" 전위')
    fight = Fight(encounter, seed=5, tactics=list(game_of(encounter).tactics)[-1])
    fight.controlled, fight.typed = {0, 1}, {"entered"}
    fight.correct(1, "hp", 7)
    for _ in range(8):
        fight.finish_step()
    fight.undo()
    return fight


def format_1(game_id):
    saves = (json.loads(stored["save"]) for stored in FIGHTS)
    return json.dumps(
        next(s for s in saves if s["encounter"]["game"] == game_id and 20 < len(s["tape"]) < 200)
    )


def altered(game_id, **values):
    return json.dumps(json.loads(write_fight(half_played(game_id))) | values)


@every_game
def test_a_saved_fight_comes_back_whole_and_plays_on_the_same(game_id):
    fight = half_played(game_id)
    loaded = read_fight(write_fight(fight).encode("utf-8-sig"))
    assert write_fight(loaded) == write_fight(fight)
    for move in (Fight.redo, Fight.play_out):
        assert (loaded.state, loaded.events) == (fight.state, fight.events)
        move(fight)
        move(loaded)
    assert write_fight(loaded) == write_fight(fight)


def test_a_fight_is_written_as_it_stands_after_it_takes_another_course():
    fight = half_played("cards")
    for hp in (9, 2):
        fight.correct(0, "hp", hp)
        fight.finish_step()
        assert read_fight(write_fight(fight)).events == fight.events
        fight.undo()
        fight.undo()


def test_a_very_long_fight_is_packed_to_stay_within_what_can_be_read():
    sturdy = [
        {"name": f"{side} {n}", "side": side, "row": "front", "hp": 9999, "weapon_damage": "1d6"}
        for side in ("party", "enemy")
        for n in range(10)
    ]
    fight = Fight(read_document({"game": "occult", "combatant": sturdy}), seed=1)
    fight.play_out()
    text = write_fight(fight)
    assert len(text) < len(write_record(fight)) / 4
    assert read_fight(text).events == fight.events


def test_a_file_that_an_editor_has_laid_out_afresh_still_opens():
    fight = half_played("grail")
    laid_out = json.dumps(json.loads(write_fight(fight)), indent=2).replace("\n", "\r\n")
    assert read_fight(laid_out).state == fight.state


def test_every_ruling_is_written_even_at_its_default():
    assert json.loads(write_fight(half_played("occult")))["encounter"]["rulings"]["ties"] == "defender"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "damaged or cut short"),
        (b"\xff\xfe\x00", "damaged or cut short"),
        ("[" * 100_000, "damaged or cut short"),
        ("[]", "not a fight saved by Three Fronts"),
        ('{"format": 1, "game": "cards"}', "not a fight saved by Three Fronts"),
        (b" " * (MAX_BYTES + 1), "at most 8 MB"),
    ],
    ids=["empty", "binary", "deep", "list", "encounter", "huge"],
)
def test_other_files_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_fight(text)


def test_a_newer_file_asks_for_a_newer_version():
    with pytest.raises(InputError, match="needs a newer Three Fronts"):
        read_fight(altered("occult", format=FORMAT + 1, record="in some new form"))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("seed", "5"),
        ("controlled", ["Aki"]),
        ("typed", [[]]),
        ("cursor", 99),
        ("record", "not packed"),
        ("skills", []),
    ],
)
def test_a_damaged_key_is_named(key, value):
    with pytest.raises(InputError, match=f"damaged: “{key}”"):
        read_fight(altered("occult", **{key: value}))


def test_a_record_or_encounter_that_was_edited_is_refused():
    text = write_fight(half_played("occult"))
    for old, new in [('"hp":[', '"hp":[1'), ('"ties":"defender"', '"ties":"attacker"')]:
        with pytest.raises(InputError, match="changed since it was saved"):
            read_fight(text.replace(old, new, 1))


def forged(change):
    """With a checksum that fits."""
    document = json.loads(write_fight(half_played("occult")))
    change(document["record"])
    opening = {key: document[key] for key in ("encounter", "fixed_rulings", "skills", "max_hp")}
    checksum = zlib.crc32(to_json(document["record"]).encode(), zlib.crc32(to_json(opening).encode()))
    return json.dumps(document | {"checksum": checksum})


@pytest.mark.parametrize(
    "change",
    [
        lambda record: record["marks"][-1].update(step=99),
        lambda record: record["marks"][-1].update(chances=10**12),
        lambda record: record["marks"][-2]["start"].update(to_act=[77], phase="battle"),
        lambda record: record["steps"][0].append(["hit", "", {}, [["gone", "1/0", {}, 0]]]),
        lambda record: record["steps"][0].append(["hit", "", {}, [["gone", "a", {"a": "<b>"}, 0]]]),
        lambda record: record["marks"].extend(
            [{"tape": [0, *[["roll", "", 0, 1]] * 3000], "events": [0], "now": {}}]
            + [{"tape": [3000], "events": [0], "now": {}}] * 3000
        ),
    ],
    ids=["step", "chances", "state", "sum", "term", "tapes"],
)
def test_a_record_that_is_at_odds_with_itself_or_past_the_limits_is_refused(change):
    assert read_fight(forged(lambda record: None)).cursor
    with pytest.raises(InputError, match="damaged"):
        read_fight(forged(change))


def test_the_seat_of_a_latecomer_whose_joining_was_undone_is_dropped():
    fight = half_played("occult")
    fight.join(changed(fight.encounter.combatants[0], name="Late"))
    fight.controlled.add(len(fight.state.hp) - 1)
    fight.undo()
    fight.next()
    assert read_fight(write_fight(fight)).controlled == {0, 1}


def test_a_tape_of_format_1_that_does_not_fit_or_ends_elsewhere_is_refused():
    saved = json.loads(format_1("occult"))
    with pytest.raises(InputError, match="does not give the HP"):
        read_fight(json.dumps(saved | {"hp": [hp + 1 for hp in saved["hp"]]}))
    for key, value in [("marks", [0, 9999]), ("cursor", -9999), ("tape", [[]] * len(saved["tape"]))]:
        with pytest.raises(InputError, match=f"damaged: “{key}”"):
            read_fight(json.dumps(saved | {key: value}))
    saved["tape"][3][2] += 1
    with pytest.raises(InputError, match="Entry 4 of the record does not fit"):
        read_fight(json.dumps(saved))


@every_game
@pytest.mark.parametrize("version", [1, 2])
def test_any_damage_gives_a_message_or_a_fight_that_can_be_finished(game_id, version):
    text = format_1(game_id) if version == 1 else write_fight(half_played(game_id))
    junk = st.sampled_from([None, True, -1, 0, 1.5, 10**30, "", "correct", [], [[]], {}, {"a": []}])

    @settings(max_examples=60, derandomize=True, deadline=None, database=None)
    @given(st.data())
    def check(data):
        holder = document = json.loads(text)
        key = data.draw(st.sampled_from([*document, *["tape" if version == 1 else "record"] * 10]))
        while isinstance(inner := holder[key], list | dict) and inner and data.draw(st.integers(0, 3)):
            holder, key = (
                inner,
                data.draw(st.sampled_from(list(inner) if isinstance(inner, dict) else range(len(inner)))),
            )
        holder[key] = data.draw(junk)
        try:
            fight = read_fight(json.dumps(document))
        except InputError as error:
            assert error.problem
        else:
            fight.play_out()
            assert fight.state.over

    check()
