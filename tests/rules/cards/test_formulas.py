"""Each rule is written once: change it, and play, the exact odds, previews and tactics all follow."""

from fractions import Fraction

import pytest

from tests.support.outcomes import alterations, outcomes
from threefronts.rules import odds_table, sample
from threefronts.rules.cards import formulas, hate, odds, reach, tactics
from threefronts.rules.cards.attack import attack
from threefronts.rules.cards.choices import ACTION
from threefronts.rules.cards.deck import card
from threefronts.rules.cards.manifest import GAME
from threefronts.rules.cards.moves import Attack
from threefronts.rules.cards.scene import Scene
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.formula import altered
from threefronts.rules.core.memory import forget_all

EXAMPLE = sample("cards", "example")
AKI, BEN, CHIE, DOYUN, ARCHER, GOBLIN, OGRE, SHAMAN = range(8)
SKILLED = EXAMPLE.with_combatant(AKI, skills=["Heavy blow"]).with_combatant(OGRE, skills=["Sidestep"])
FEW_CARDS = [card(text) for text in ("A♥", "K♣", "9♠", "2♦", "joker")]
"""Each kind of card that the rules tell apart, in a deck small enough to play through often."""

IN_AN_ATTACK = {
    "physical": ["power_attack", "speed_attack", "block", "dodge", "aided_attack", "aided_defense", "damage"],
    "magic": ["mana_attack", "spirit_attack", "magic_shield", "resist"],
}
ONLY_IN_PLAY = {
    "healing": lambda scene: scene.hit(OGRE, AKI, 19).heal(CHIE, AKI, "2♦").state.hp[AKI] - 1,
    "barrier": lambda scene: scene.shield(CHIE, AKI, "9♦").state.barrier[AKI],
    "kin_hate": lambda scene: scene.hit(AKI, GOBLIN, 7).state.hate[ARCHER][AKI],
    "student_hp": lambda scene: scene.state.hp[AKI],
}
ONLY_IN_THE_BOOK = {"stat_bonus": "the chapter on attacks; files hold the bonus itself"}
CHANGES = pytest.mark.parametrize("change", ["plus 3", "doubled"])


def changing(name, change):
    return altered({GAME.formulas[name]: alterations(GAME.formulas[name])[change]})


def played(state, who, move):
    """The damage, by the real procedure, with every card from the deck and the best skills."""

    def choose(question, state):
        policy = tactics.SENSIBLE["skill"]
        return (
            policy(state, question.who, question.about)
            if question.purpose == "skill"
            else question.decision.skip
        )

    def damage(state, events):
        return sum(event.sums[-1].result for event in events if event.kind == "clash")

    return outcomes(state, lambda state, table: attack(state, table, who, move), damage, choose)


def mean(chances):
    return sum(damage * chance for damage, chance in chances.items())


def legal_targets(state, who):
    offers = ACTION.offers(state, who, None)
    return {move.target for move, refusal in offers if isinstance(move, Attack) and not refusal}


@pytest.fixture
def redefine(monkeypatch):
    """Give a function another body, wherever it has been imported."""

    def redefine(function, body):
        monkeypatch.setattr(getattr(function, "__wrapped__", function), "__code__", body.__code__)
        forget_all()

    yield redefine
    monkeypatch.undo()
    forget_all()


def test_no_formula_is_forgotten():
    tested = ["fleeing_card", "distance", *IN_AN_ATTACK["physical"], *IN_AN_ATTACK["magic"], *ONLY_IN_PLAY]
    assert sorted([*tested, *ONLY_IN_THE_BOOK]) == sorted(GAME.formulas)


@CHANGES
@pytest.mark.parametrize(
    ("attack_type", "name"), [(t, n) for t, names in IN_AN_ATTACK.items() for n in names]
)
def test_play_odds_previews_and_tactics_follow_each_formula_of_an_attack(
    attack_type, name, change, monkeypatch
):
    monkeypatch.setattr(odds, "full_deck", lambda jokers: FEW_CARDS)
    move = Attack(attack_type, OGRE)

    def figures():
        basic = CardsState(EXAMPLE.with_combatant(AKI, skills=[]), deck=FEW_CARDS.copy())
        chances = played(basic, AKI, move)
        assert odds_table(basic.encounter)["Aki", "Ogre", attack_type].damage.chances() == chances
        assert tactics.mean_damage(basic.roster[AKI], basic.roster[OGRE], attack_type) == float(mean(chances))
        aided = CardsState(SKILLED.with_rulings(defense_joker="weaker"), deck=FEW_CARDS.copy())
        aided.barrier[OGRE] = 1
        assert odds.preview(aided, AKI, move).chances() == played(aided, AKI, move)
        return chances

    with changing(name, change):
        changed = figures()
    usual = figures()
    forget_all()
    assert changed != usual


@CHANGES
def test_play_and_previews_follow_the_card_of_someone_fleeing(change):
    def figures():
        state, move = CardsState(EXAMPLE, deck=FEW_CARDS.copy(), fleeing=[AKI]), Attack("physical", AKI)
        chances = played(state, OGRE, move)
        assert odds.preview(state, OGRE, move).chances() == chances
        return chances

    with changing("fleeing_card", change):
        changed = figures()
    assert changed != figures()


def test_the_odds_equal_play_through_a_whole_deck_where_no_total_is_a_sum():
    duel = sample("cards", "duel")
    bent = {
        formulas.power_attack: lambda weapon_power, strength, card: weapon_power + strength * card,
        formulas.aided_defense: lambda defense, skill, barrier: 2 * defense + skill,
        formulas.damage: lambda attack, defense: formulas.at_least(0, 2 * attack - defense),
    }
    with altered(bent):
        chances = played(CardsState(duel), 0, Attack("physical", 1))
        assert odds_table(duel)["Aki", "Goblin", "physical"].damage.chances() == chances
    assert chances[0] >= Fraction(2, 54)


def test_the_last_card_of_the_deck_meets_one_of_the_discards():
    state, move = CardsState(EXAMPLE, deck=FEW_CARDS[:1], discards=FEW_CARDS[1:]), Attack("physical", OGRE)
    assert odds.preview(state, AKI, move).chances() == played(state, AKI, move)


def test_tactics_turn_to_magic_when_a_formula_favors_it():
    assert tactics.best_attack(CardsState(EXAMPLE), AKI)[0].type == "physical"
    with altered({formulas.mana_attack: lambda spell_mana, magecraft, card: card + 50}):
        assert tactics.best_attack(CardsState(EXAMPLE), AKI)[0].type == "magic"


@pytest.mark.parametrize("name", ONLY_IN_PLAY)
def test_play_follows_each_formula_outside_an_attack(name):
    encounter = EXAMPLE.with_combatant(CHIE, skills=["Mend", "Veil of light"])
    usual = ONLY_IN_PLAY[name](Scene(encounter))
    with changing(name, "plus 3"):
        assert ONLY_IN_PLAY[name](Scene(encounter)) == usual + 3


def assert_all_that_can_be_attacked_is(foes, who):
    state = CardsState(EXAMPLE)
    rows = [row for row in odds_table(EXAMPLE) if row.attacker is EXAMPLE.combatants[who] and row.in_reach]
    assert legal_targets(state, who) == {EXAMPLE.who(row.target.name) for row in rows} == foes
    for policies in tactics.TACTICS.values():
        move = policies["action"](state, who, None)
        assert move.target in foes if foes else not isinstance(move, Attack)


def test_offers_odds_and_tactics_follow_the_distance():
    assert_all_that_can_be_attacked_is({GOBLIN, OGRE}, DOYUN)
    with changing("distance", "plus 3"):
        assert_all_that_can_be_attacked_is(set(), DOYUN)
        assert hate.prey_of(CardsState(EXAMPLE), OGRE) is None


def test_reach_has_one_definition(redefine):
    redefine(reach.in_reach, lambda layout, who, attack_range: layout.foes(who)[-1:])
    assert_all_that_can_be_attacked_is({SHAMAN}, AKI)
    assert_all_that_can_be_attacked_is({DOYUN}, OGRE)


def test_targeting_has_one_definition(redefine):
    state = CardsState(EXAMPLE)
    assert legal_targets(state, OGRE) == {AKI}
    redefine(hate._candidates, lambda layout, monster: [1])
    assert legal_targets(state, OGRE) == {BEN} == set(tactics.opening_targets(EXAMPLE)[OGRE])
    assert {policies["action"](state, OGRE, None).target for policies in tactics.TACTICS.values()} == {BEN}
