import pytest
from babel.messages import Catalog

from threefronts.book import catalogs
from threefronts.rules.language import LOCALE_FOLDER


@pytest.fixture(scope="module")
def english():
    return catalogs.english()


@pytest.mark.parametrize("language", catalogs.TRANSLATED)
def test_no_translation_is_missing_stale_or_mismatched(english, language):
    assert {path.stem for path in (LOCALE_FOLDER / language).iterdir()} == set(english)
    for domain, source in english.items():
        assert list(catalogs.problems(source, catalogs.read(language, domain))) == [], domain


def test_each_kind_of_problem_is_found():
    source, korean = Catalog(), Catalog("ko")
    for message in ("{name} flees.", "{name} falls.", "See [hate](hate.ipynb).", "New"):
        source.add(message)
    korean.add("{name} flees.", "{name:이/가} 도주합니다.")
    korean.add("{name} falls.", "{who} 쓰러집니다.")
    korean.add("See [hate](hate.ipynb).", "[헤이트](other.ipynb)")
    korean.add("Old", "옛것")
    assert [problem.split(": ")[1] for problem in catalogs.problems(source, korean)] == [
        "'Old'",
        "'{name} falls.'",
        "'See [hate](hate.ipynb).'",
        "'New'",
    ]
