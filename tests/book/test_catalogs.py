import subprocess
import sys

import pytest
from babel.messages import Catalog

from tests.support.plug_ins import installed
from threefronts.book import catalogs
from threefronts.rules import InputError
from threefronts.rules.language import locale_of


@pytest.fixture(scope="module")
def english():
    return catalogs.english()


@pytest.mark.parametrize("language", catalogs.TRANSLATED)
def test_no_translation_is_missing_stale_or_mismatched_and_a_game_has_one_for_each_message(english, language):
    translated = {locale: catalogs.read(locale / f"{language}.po") for locale in english}
    for locale, source in english.items():
        assert list(catalogs.problems(source, translated[locale])) == [], locale
    assert list(catalogs.disagreements(translated)) == []


def test_two_translations_of_one_message_are_found_only_within_a_game():
    def japanese(package, text):
        catalog = Catalog("ja")
        catalog.add("Turn", text)
        return {locale_of(f"threefronts.{package}"): catalog}

    assert not list(
        catalogs.disagreements(japanese("rules.cards", "ターン") | japanese("book.grail", "手番"))
    )
    assert list(catalogs.disagreements(japanese("rules.cards", "ターン") | japanese("book.cards", "手番")))


def test_another_package_gets_catalogs_of_its_own_and_a_moved_message_keeps_its_translation(tmp_path):
    def python(*arguments):
        command = [sys.executable, "-B", "-X", "utf8", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    def word(module):
        return python("-c", f"from {module} import WORD; print(WORD.in_language('ja'))").stdout.strip()

    (tmp_path / "mine/deep").mkdir(parents=True)
    source = "from threefronts.rules.language import Catalog\nWORD = Catalog(__name__).later('Yes')"
    (tmp_path / "mine/words.py").write_text(source)
    assert word("mine.words") == "Yes"

    update = ("-m", "threefronts.book.catalogs", "mine")
    assert "mine/locale/ja.po: missing: 'Yes'" in python(*update).stderr
    for path in (tmp_path / "mine/locale").iterdir():
        catalog = catalogs.read(path)
        catalog["Yes"].string = {"ja": "然り", "ko": "그렇다"}[path.stem]
        catalogs.write(path, catalog)
    assert word("mine.words") == "然り"

    (tmp_path / "mine/deep/locale").mkdir()
    (tmp_path / "mine/words.py").rename(tmp_path / "mine/deep/words.py")
    assert python(*update).returncode == 0
    assert word("mine.deep.words") == "然り"
    assert catalogs.read(tmp_path / "mine/deep/locale/ko.po")["Yes"].string == "그렇다"
    assert "Yes" not in catalogs.read(tmp_path / "mine/locale/ja.po")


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


def test_no_catalog_is_written_while_a_game_cannot_be_loaded(monkeypatch):
    monkeypatch.setattr(catalogs, "write", lambda path, catalog: pytest.fail(f"wrote {path}"))
    with (
        installed(broken="no_such_package:GAME"),
        pytest.raises(InputError, match=r"“broken”.*no_such_package"),
    ):
        catalogs.update()
