import pytest

from threefronts.rules.language import fill, language, set_language, speaking
from threefronts.rules.particles import with_particle


@pytest.mark.parametrize(
    ("word", "forms", "expected"),
    [
        ("도윤", "이/가", "도윤이"),
        ("아키", "이/가", "아키가"),
        ("기병 2", "을/를", "기병 2를"),
        ("10", "은/는", "10은"),
        ("60%", "을/를", "60%를"),
        ("칼", "으로/로", "칼로"),
        ("창", "으로/로", "창으로"),
        ("“검”", "과/와", "“검”과"),
        ("Ben", "이/가", "Ben이(가)"),
        ("千恵", "으로/로", "千恵(으)로"),
    ],
)
def test_korean_particles_follow_the_last_sound(word, forms, expected):
    assert with_particle(word, forms) == expected


def test_a_value_that_looks_like_a_placeholder_stays_text():
    assert fill("{name} hits {target}.", {"name": "{target}", "target": "Oni"}) == "{target} hits Oni."


def test_the_language_comes_back_after_speaking_another():
    with speaking("ko"):
        assert language() == "ko"
    assert language() == "en"
    with pytest.raises(ValueError, match="en, ja, ko"):
        set_language("fr")
