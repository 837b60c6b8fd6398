import pytest

from tests.rules.effects.test_firing import document, on, skill
from tests.support import ring
from threefronts.rules.effects.wording import Wording
from threefronts.rules.files.document import read_document
from threefronts.rules.language import speaking


@pytest.mark.parametrize(
    ("effects", "language", "told"),
    [
        (
            [on("hit", "heal", 1, only_if="damage > 0, fire or not other.undead")],
            "en",
            "After the holder hits, if there is any damage and (it is fire or the opponent is not undead): "
            "the holder regains 1 HP.",
        ),
        (
            [on("half_hp", "more_damage", 4, to="self"), on("half_hp", "heal", "damage/2")],
            "en",
            "When the holder is brought down to half HP: the holder deals 4 more damage, "
            "for the rest of the fight; the holder regains (damage÷2) HP.",
        ),
        (
            [on("hurt", "damage", "damage/2", to="other", only_if="not other.霊体")],
            "ja",
            "自分がダメージを受けた後（条件：相手が「霊体」でない）：相手に(ダメージ÷2)点の直接ダメージ。",
        ),
        (
            [on("go_start", "heal", "1d6", only_if="hp*2 <= max_hp")],
            "ko",
            "자신의 차례 시작 시(조건: 자신의 HP가 절반 이하): 자신의 HP를 1d6점 회복한다.",
        ),
    ],
)
def test_a_sentence_leaves_no_doubt(effects, language, told):
    encounter = read_document(document(skill(*effects)))
    with speaking(language):
        assert Wording(encounter, ring.VOCABULARY).sentences(encounter.own_skills[0]) == [told]


@pytest.mark.parametrize(
    ("game", "name", "language", "told"),
    [
        (
            "cards",
            "Thief's parry",
            "en",
            "(physical, dodge): +3 to the holder's check. Class: thief. Suit: Spades or Diamonds.",
        ),
        ("cards", "Mend", "en", "As an action: an ally regains HP equal to a card plus magecraft."),
        (
            "cards",
            "Fighting spirit",
            "ja",
            "防御カードとともに（魔法）：自分の判定に+3。 職業：戦士。 技繋ぎできない。",
        ),
        ("occult", "Kindling Charm", "en", "Tags: fire."),
        ("occult", "Binding Gaze", "en", "a curse attack on one chosen foe."),
        ("occult", "Blessed Salt", "ko", "1회용 아이템."),
        ("occult", "True Form", "ko", "자신의 체력이 절반 이하"),
        ("occult", "True Form", "en", "It happens by itself."),
        ("occult", "Life Drain", "ja", "自分の体力を(ダメージ÷2)点回復する。"),
        ("occult", "Blood Price", "ja", "コスト：体力3。"),
        ("grail", "Riding C", "en", "takes min(12, Agility−4) less damage"),
    ],
)
def test_nothing_that_a_built_in_skill_does_is_left_out(game, name, language, told):
    encounter = read_document({"game": game}, draft=True)
    built_in = encounter.skill(name)
    with speaking(language):
        assert told in " ".join(Wording(encounter, built_in.vocabulary).sentences(built_in))
