import pytest

from threefronts.book.contents import Page
from threefronts.book.site.static.house import check_runs_in_browser
from threefronts.rules import InputError


def check(folder, *cells):
    facts = {"language": "en", "edition": {}, "stockWidgets": True, "cells": cells}
    check_runs_in_browser(Page("house", "luck", folder / "luck.ipynb", own=True), facts)


def test_ordinary_widgets_and_display_are_accepted(tmp_path):
    check(
        tmp_path,
        "from IPython.display import Markdown, Math\nfrom ipywidgets import *",
        "bold = interact(lambda n: Markdown(f'**{n}**'), n=3)",
        "assert bold.widget.out.outputs[0]['data']['text/markdown'] == '**3**'",
    )


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("import pytest", "No module named 'pytest'"),
        ("%time 1", "SyntaxError"),
        ("open('luck.toml')", r"FileNotFoundError.*luck\.toml"),
    ],
)
def test_what_a_browser_lacks_is_refused_by_name(tmp_path, monkeypatch, cell, cause):
    (tmp_path / "luck.toml").touch()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=rf"luck\.ipynb.*{cause}"):
        check(tmp_path, cell)
