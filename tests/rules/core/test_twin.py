"""A twin does what its function does."""

import importlib
import sys
import traceback
from dataclasses import dataclass, replace
from itertools import product
from random import Random
from typing import NamedTuple

import pytest

from threefronts.book.contract.random_play import random_encounter
from threefronts.rules import sample
from threefronts.rules.core import quick_table
from threefronts.rules.core.formula import altered
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.move import Move
from threefronts.rules.core.quick_table import QuickTable, twins_of
from threefronts.rules.core.registry import game_by_id, game_ids
from threefronts.rules.core.table import only_notes
from threefronts.rules.core.twin import twins
from threefronts.rules.core.twin.twins import PATIENCE, Twins
from threefronts.rules.occult import attack, formulas
from threefronts.rules.samples import sample_names


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(twins, "PATIENCE", 0)
    monkeypatch.setattr(quick_table, "_TWINS", {})


class Hit(Move, verb="hit"):
    foe: int
    hard: bool = False


class Rest(Move, verb="rest"):
    pass


class Pair(NamedTuple):
    first: int
    second: int = 7


@dataclass
class Box:
    first: int
    second: int = 7

    @property
    def both(self):
        return self.first + self.second


def seen(log, value):
    log.append(value)
    return value


def sign(log, number):
    if number < 0:
        return seen(log, -1)
    if number:
        log.append("above")
    return int(number > 0)


def first_over(numbers, least):
    for number in numbers:
        if number > least:
            return number
    return None


def first_in_rows(rows, least):
    for row in rows:
        for number in row:
            if number > least:
                return number
    return None


def halved(number):
    number //= 2
    return number


def spread(first, *others, last=3):
    return first, others, last


def ignored(*values, **named):
    pass


def adder(number):
    return lambda other: number + other


@remembered
def scaled(number, by):
    return [number * by]


def works_out_arguments_in_order(log, a, b):
    return [log.append(a), sign(log, b), *log, len(log), sign(log, a), f"{a}{{{sign(log, b)}"]


def skips_what_is_not_reached(log, a, b):
    return (a and sign(log, b)) or sign(log, a - 1), sign(log, a) if b else sign(log, 5), a < b < sign(log, 9)


def sees_a_walrus_in_order(log, a, b):
    return a, halved(a), (a := b + 4), sign(log, a), spread(a, a := 1), a


def keeps_its_own_variables(log, a, b):
    number = a
    return (
        halved(number),
        number,
        [-number for number in range(b)],
        number,
        {a: sign(log, a) for a in (1, b)},
        a,
    )


def returns_from_loops(log, a, b):
    return [(first_over(range(3), least), first_in_rows([[a], [b]], least)) for least in (a, b)]


def asks_a_loop_each_time(log, a, b):
    while sign(log, a) < 1 or first_over([b], a):
        a += 1
        if a == 1:
            continue
        log.append(a)
    return a


def stops_a_search_early(log, a, b):
    return (
        any(sign(log, n) for n in (a, b)),
        all(sign(log, n) for n in (a, b) if n != 2),
        sum(sign(log, n) for n in (a, b)),
    )


def picks_the_first_of_equals(log, a, b):
    least = min(range(a), key=lambda n: sign(log, n - b), default="none")
    return least, max([a, b, -a], key=lambda n: abs(n)), repr(max(a, 1.0)), repr(min(1.0, b))


def fails_on_nothing(log, a, b):
    return max(range(a), key=lambda n: b // n if n else 0), scaled({0: 1}[b], 2)


def keeps_the_effects_of_unused_arguments(log, a, b):
    ignored(a, seen(log, b), *[sign(log, a)], more=(c := b + 1))
    return c


def binds_arguments(log, a, b):
    swapped = Box(second=seen(log, a), first=seen(log, b))
    return (
        spread(a),
        spread(a, b, b, last=seen(log, a)),
        Pair(a),
        Pair(second=a, first=b),
        Box(a).both,
        swapped,
    )


def matches(log, a, b):
    match [Hit(b), Hit(b, True), Rest(), b][a]:
        case Hit(int(foe), False) if sign(log, foe):
            return "hit", foe
        case Hit(hard=True) | Rest() as move:
            return move, isinstance(move, Hit | Rest), isinstance(move, Rest)
        case 0 | 1:
            return "small"
    return None


def assigns_together(log, a, b):
    a, b = b, a
    c, d = sign(log, a), sign(log, b)
    e = log[0:0] = [c]
    return a, b, c, d, e


def keeps_closures_apart(log, a, b):
    adders = [adder(n) for n in (a, b)]
    step = 1
    later = (sign(log, n) + step for n in (a, b))
    step = 2
    return [add(1) for add in adders], log.append("first"), list(later)


def remembers(log, a, b):
    return scaled(a, 2), scaled(a, 3), scaled(2, a), scaled(seen(log, a), b) is scaled(a, b)


def outcome(function, a, b):
    log = []
    try:
        return function(log, a, b), log
    except (ValueError, KeyError) as error:
        return type(error), log


@pytest.mark.parametrize(
    "function",
    [
        works_out_arguments_in_order,
        skips_what_is_not_reached,
        sees_a_walrus_in_order,
        keeps_its_own_variables,
        returns_from_loops,
        asks_a_loop_each_time,
        stops_a_search_early,
        picks_the_first_of_equals,
        fails_on_nothing,
        keeps_the_effects_of_unused_arguments,
        binds_arguments,
        matches,
        assigns_together,
        keeps_closures_apart,
        remembers,
    ],
)
def test_a_twin_gives_the_same_and_does_the_same(function):
    made = Twins(function)
    twin = made.of(function, None, None, None)
    for a, b in product(range(-1, 3), repeat=2):
        assert outcome(twin, a, b) == outcome(function, a, b)
    assert not made.left_alone


def spreads(log, a, b):
    both = (a, b)
    return _gathered(log, *both), _gathered(log, a, *both, b), _gathered(*[log, a], b)


def _gathered(log, *numbers):
    log.append(numbers)
    return len(numbers)


def yields_lazily(log, a, b):
    for number in _logged_range(log, a):
        log.append(("took", number))
        if number == b:
            break
    return list(_nothing_yielded(False))


def _logged_range(log, stop):
    for number in range(stop):
        log.append(("gave", number))
        yield number
    yield from (7, 8)


def _nothing_yielded(wanted):
    if wanted:
        yield 1


def finds_the_first(log, a, b):
    @only_notes
    def note(found):
        pass

    note(found := next((log.append(n) or n for n in range(a, 3) if n != b), None))
    return found


@dataclass(frozen=True)
class Hooks:
    scale: object = lambda number: number + 1


def calls_a_field(log, a, b):
    return Hooks().scale(a), Hooks(abs).scale(b)


@pytest.mark.parametrize("function", [spreads, yields_lazily, calls_a_field, finds_the_first])
def test_a_twin_does_the_same_with_generators_and_functions_as_values(function):
    test_a_twin_gives_the_same_and_does_the_same(function)


class Sword:
    @property
    def reach(self):
        return 1

    def swing(self, force):
        return force + self.reach


class Spear(Sword):
    reach = 2

    def swing(self, force):
        return force * self.reach


def _doubled(number):
    return 2 * number


def swings(weapon, scale):
    return weapon.reach, weapon.swing(3), scale(5)


def test_a_twin_that_has_seen_one_class_and_one_function_serves_others(monkeypatch):
    monkeypatch.setattr(twins, "PATIENCE", 5)
    twin = Twins(swings).of(swings, None, None)
    assert {twin(Sword(), _doubled) for _ in range(9)} == {(1, 4, 10)}
    assert "__class__" in twin.__code__.co_names
    assert twin(Spear(), str) == (2, 6, "5")
    assert sys.getprofile() is None


@only_notes
def _told(log):
    log.append("told")


def tells(log):
    _told(log)
    return log


def test_a_function_that_only_notes_is_left_out():
    assert (tells([]), Twins(tells).of(tells, None)([])) == (["told"], [])


@pytest.mark.parametrize("game_id", game_ids())
def test_each_fight_opens_as_a_new_state_would_whatever_the_last_did(game_id):
    encounter = sample(game_id, sample_names(game_id)[-1])
    table = QuickTable(encounter)
    first, again = table.play(1), table.play(1)
    assert first is not again
    assert first == again
    assert table._opening() == game_by_id(game_id).state_type(encounter)


def guarded(number):
    try:
        return 6 // number
    except ZeroDivisionError:
        return None


def counting(number):
    yield from range(number)


def calls_both(number):
    return guarded(number), list(counting(number))


def test_what_is_not_understood_is_called_as_it_is():
    made = Twins(calls_both)
    assert [made.of(calls_both, None)(n) for n in (0, 2)] == [(None, []), (3, [0, 1])]
    assert made.left_alone == [guarded]


@pytest.mark.parametrize(
    ("source", "edit"),
    [
        ("def rule():\n    return 2\n", "def rule():\n    return 30\n"),
        ("def rule():\n    return 2\n", ""),
        ("n = 0\ndef up():\n    global n\n    n = 2\ndef rule():\n    up()\n    return n\n", None),
    ],
    ids=["edited", "no source", "a global that changes"],
)
def test_source_that_cannot_be_trusted_is_not_used(source, edit, tmp_path, monkeypatch):
    (file := tmp_path / "house_rule.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    rule = importlib.import_module("house_rule").rule
    del sys.modules["house_rule"]
    file.write_text(source if edit is None else edit)
    assert Twins(rule).of(rule)() == 2


def endings(encounter, tactics=None, fights=3):
    table = QuickTable(encounter, tactics)
    return [(table.play(seed), table.first_fallen) for seed in range(fights)]


@pytest.mark.parametrize("game_id", game_ids())
def test_every_game_plays_the_same_with_twins(game_id, monkeypatch):
    monkeypatch.setattr(twins, "PATIENCE", 10)
    game = game_by_id(game_id)
    encounters = [
        *(sample(game_id, name) for name in sample_names(game_id)),
        *(random_encounter(game_id, Random(n)) for n in range(15)),
    ]
    cases = list(product(encounters, game.tactics))
    with_twins = [endings(*case) for case in cases]
    assert game.step not in twins_of(game).left_alone
    monkeypatch.setattr(quick_table, "twins_of", lambda game: Twins())
    assert with_twins == [endings(*case) for case in cases]


def test_twins_follow_an_altered_formula_and_a_replaced_rule(monkeypatch):
    duel = sample("occult", "duel")
    before = endings(duel)
    with altered({formulas.actual_damage: lambda roll, ward, reduction: 0 * roll}):
        assert not any(state.fallen for state, _ in endings(duel))
    assert endings(duel) == before
    monkeypatch.setattr(attack, "attack_wins", lambda attack, defense, ties: False)
    assert not any(state.fallen for state, _ in endings(duel))


def test_a_fault_in_a_rule_is_shown_at_its_own_line():
    duel = sample("occult", "duel")
    with pytest.raises(TypeError) as raised:
        endings(replace(duel, combatants=tuple(replace(one, accuracy=None) for one in duel.combatants)))
    files = [frame.filename for frame in traceback.extract_tb(raised.tb)]
    assert attack.__file__ in files
    assert not any(file.startswith("<twin") for file in files)


def test_a_few_fights_wait_for_no_rewriting(monkeypatch):
    monkeypatch.setattr(twins, "PATIENCE", PATIENCE)
    monkeypatch.setattr(Twins, "_rewritten", lambda *_: pytest.fail("rewritten"))
    assert all(state.over for state, _ in endings(sample("occult", "duel")))
