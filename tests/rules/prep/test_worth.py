from random import Random

from threefronts.rules.prep.worth import Change


def test_the_margin_of_a_paired_difference_covers_the_truth_even_where_it_is_rare():
    random = Random(1)
    for better, worse in [(0.2, 0.1), (0.004, 0)]:
        covered = 0
        for _trial in range(200):
            change = Change()
            for chance in (random.random() for _pair in range(500)):
                change.add(chance > 1 - worse, chance < better)
            covered += change.difference.low <= better - worse <= change.difference.high
        assert covered >= 185


def test_fights_that_never_differ_leave_a_margin():
    change = Change()
    for _pair in range(100):
        change.add(1, 1)
    assert change.difference.low < 0 < change.difference.high < 0.04 and not change.is_clear
