import tomllib

import pytest

from tests.saves.corpus import ENCOUNTERS, LINKS, RELEASE
from tests.saves.reading import Page, open_edition
from threefronts.rules import export, load_encounter
from threefronts.rules.files.document import FORMAT


@pytest.mark.parametrize("name", ENCOUNTERS)
def test_a_downloaded_file_gives_the_same_encounter(name):
    _filename, content, _left_out = export(load_encounter(RELEASE / "encounters" / name), "toml")
    assert tomllib.loads(content.decode()) == ENCOUNTERS[name] | {"format": FORMAT}


@pytest.mark.parametrize("stored", LINKS, ids=lambda stored: stored["link"].partition(".")[0])
def test_a_link_opens_its_encounter_on_the_prep_desk(stored):
    path, _, fragment = stored["link"].partition(".html#")
    _language, _, address = path.partition("/")
    assert Page(address, fragment=fragment).shows()["document"] == stored["document"]


def test_an_edition_keeps_its_title_pages_encounters_and_rulings(monkeypatch):
    assert open_edition(RELEASE, monkeypatch) == ("The Friday Table", ["house/example"])
    for game_id, name, rulings in [
        ("cards", "cards-en.toml", ["4", "No"]),
        ("occult", "occult-ja.toml", ["Next round"]),
        ("grail", "grail-ko.csv", ["Round down"]),
    ]:
        assert Page(f"{game_id}/prep").shows()["document"]["combatant"] == ENCOUNTERS[name]["combatant"]
        assert Page(f"{game_id}/rulings").shows()["changed"] == rulings
