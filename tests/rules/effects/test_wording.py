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
