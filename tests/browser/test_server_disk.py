"""What the server needs of the disk, and what it leaves there."""

import os
from contextlib import ExitStack

import pytest

from tests.support.servers import eventually, serving
from tests.support.sockets import fetch, live_page, whole_visit
from threefronts.rules import Fight, sample
from threefronts.rules.files.link import write_link
from threefronts.rules.files.saved_fight import write_fight
from threefronts.widgets.fight.handoff import handoff_key

SECRET = "Traitor-in-the-party"


def test_pages_are_served_when_no_cache_folder_can_be_made(tmp_path, monkeypatch):
    # Unlike a lack of permission, this stops root too.
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file" / "cache"))
    with serving() as server, whole_visit(server.url, "cards/reach"):
        assert fetch(f"{server.url}ja/guide/credits.html").ok


@pytest.mark.parametrize("fork", [True, False])
def test_a_visitors_work_is_neither_logged_nor_written(tmp_path, monkeypatch, capfd, fork):
    for name in [name for name in os.environ if name.startswith(("XDG_", "JUPYTER_", "IPYTHON"))]:
        monkeypatch.delenv(name)
    for name in ("HOME", "TMPDIR"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    encounter = sample("occult", "duel").with_combatant("Oni", name=SECRET)
    link = write_link(encounter)
    visits = {
        "occult/prep": {"fragment": link},
        "occult/fight": {"stored": {handoff_key("occult"): write_fight(Fight(encounter, 1))}},
    }
    log = []

    def faults_logged():
        log.append(capfd.readouterr().err)
        return "".join(log).count("failed with ValueError")

    with serving(fork=fork) as server, ExitStack() as open_pages:
        for address, greeting in visits.items():
            page = open_pages.enter_context(live_page(server.url, address))
            assert SECRET in page.act(["hello", greeting])
            # There is no such action, and the error's message quotes its name.
            page.act([SECRET])
        eventually(lambda: faults_logged() == len(visits))
        files = [path.read_text("latin-1") for path in tmp_path.rglob("*") if path.is_file()]
        assert "are sent there" in fetch(f"{server.url}en/occult/prep.html").text
    log.append(capfd.readouterr().err)
    assert "panel.py" in "".join(log)
    assert not [text for text in (*log, *files) if SECRET in text or link in text]
