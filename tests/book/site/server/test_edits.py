"""`serve --book` follows what the GM saves, and keeps the last good page."""

import re

from tests.support.friday import write_cells
from tests.support.servers import eventually, serving
from tests.support.sockets import fetch

LUCK = "import dice\nprint('Luck is', dice.LUCK)"


def test_saved_changes_show_without_a_restart_and_broken_ones_do_not(tmp_path):
    folder, log = tmp_path / "book", tmp_path / "log"
    write_cells(luck := folder / "luck.ipynb", "md\n# Luck\n![Map](map.svg)", LUCK)
    (dice := folder / "dice.py").write_text("LUCK = 1")
    (settings := folder / "book.toml").write_text('notebooks = ["luck.ipynb"]')
    with log.open("w") as told, serving(folder, stderr=told) as server:

        def page(address="en/house/luck"):
            return fetch(f"{server.url}{address}.html")

        def tells(pattern):
            return eventually(lambda: re.search(pattern, log.read_text()))

        assert "Luck is 1" in page().text
        tells("“map.svg”: .*no such file")
        (folder / "map.svg").write_text("<svg/>")
        picture = eventually(lambda: re.search(r"files/\w+/map\.svg", page().text))
        assert fetch(server.url + picture[0]).text == "<svg/>"

        dice.write_text("LUCK = 2")
        eventually(lambda: "Luck is 2" in page().text)

        dice.write_text("LUCK = 1 / 0")
        tells(r"luck\.ipynb: cell 2 .*ZeroDivisionError.*the page stays")
        assert "Luck is 2" in page().text and "Luck is 2" in page("ja/house/luck").text
        dice.write_text("LUCK = 3")
        write_cells(luck, "md\n# Fortune", LUCK)
        eventually(lambda: "Luck is 3" in page().text and ">Fortune</h1>" in page().text)

        luck.rename(folder / "fate.ipynb")
        tells("no file “luck.ipynb”.*the book stays")
        assert "Luck is 3" in page().text and "Fortune" in page("ko/guide/credits").text
        settings.write_text('title = "Friday"\nnotebooks = ["fate.ipynb"]')
        eventually(lambda: page("en/house/fate").ok)
        assert "<span>Friday</span>" in page("ko/guide/credits").text
        assert page().status_code == 404
