"""Of a GM's notebook, a browser runs only what the widgets need."""

import pytest

from tests.support.friday import write_cells
from threefronts.book.contents import Page
from threefronts.book.site.articles import article as rendered
from threefronts.book.site.static.house import check_runs_in_browser
from threefronts.book.site.static.needed import needed_by_widgets
from threefronts.rules import InputError
from threefronts.widgets.edition import Edition


def notebook(folder, *cells):
    """The last cell shows a widget, and `slider` holds one."""
    write_cells(folder / "luck.ipynb", *cells)
    notes = {"widget_names": ["slider"], "changes": []}
    article = {
        "widget_cells": [len(cells) - 1],
        "value_cells": [],
        "widget_errors": ["KeyError"],
        "notes": notes,
    }
    return Page("house", "luck", folder / "luck.ipynb", own=True), article


def needed(folder, *cells):
    return needed_by_widgets(*notebook(folder, *cells))


def check(folder, *cells):
    page, article = notebook(folder, *cells)
    code, modules = needed_by_widgets(page, article)
    facts = {
        "language": "en",
        "edition": {},
        "stockWidgets": True,
        "cells": [*code.values()],
        "modules": modules,
    }
    check_runs_in_browser(page, facts, article)


@pytest.mark.parametrize(
    ("cells", "kept"),
    [
        (["%matplotlib inline\nimport numpy, math", "math.pi"], "import math"),
        (["import numpy\nn = 3\nm = 4\nnumpy.sum(n)\nprint(n)", "n"], "n = 3"),
        (["a = 1\nb = 2\ndef f(b): return a + b", "f(1)"], "a = 1\ndef f(b):\n    return a + b"),
        (["d = {}\nd['a'] = 1\nn = 0\nn += 1\nunused = d", "d, n"], "d = {}\nd['a'] = 1\nn = 0\nn += 1"),
        (["deck = [1, 2]\ncard = deck.pop()", "deck"], "deck = [1, 2]\ncard = deck.pop()"),
        (
            ["d = [1]\ndef f(): return d.pop()\nx = f()", "d"],
            "d = [1]\ndef f():\n    return d.pop()\nx = f()",
        ),
        (["import random\nrandom.seed(1)\nn = random.random()", "1"], "import random\nrandom.seed(1);"),
        (["slider = 1\nlink = id(slider)", "1"], "slider = 1\nlink = id(slider)"),
        (["from math import *\nfrom numpy import *", "pi"], "from math import *"),
        (["import numpy\ndef draw(n): numpy.sum(n)\nn = 1\ndraw(n)", "n"], "n = 1"),
        (["n = 1\nsecret = open('a').read()\nsecret.split()", "n"], "n = 1"),
        (["n = 1\nsquares = [n for n in range(3)]", "n"], "n = 1"),
    ],
)
def test_what_a_widget_does_not_need_is_left_out(tmp_path, cells, kept):
    assert needed(tmp_path, *cells).cells[0] == kept


def test_only_the_modules_that_a_widget_imports_are_published(tmp_path):
    folder = tmp_path / "book"
    (folder / "tools").mkdir(parents=True)
    sources = {"dice.py": "from tools import sums", "tools/__init__.py": "", "tools/sums.py": "import math"}
    others = {"tools/villain.py": "", "charts.py": "import numpy", "../outside.py": ""}
    for name, source in (sources | others).items():
        (folder / name).write_text(source)
    (folder / "linked.py").symlink_to(tmp_path / "outside.py")
    assert needed(folder, "import charts, dice\ncharts.draw(dice)", "dice").modules == sources
    check(folder, "import charts, dice", "dice")
    with pytest.raises(InputError, match="No module named 'linked'"):
        check(folder, "import linked")


def test_ordinary_widgets_and_display_are_accepted(tmp_path):
    check(
        tmp_path,
        "from ipywidgets import *\nfrom IPython.display import Image, Markdown, Math",
        "interact(lambda n: {}[n], n=3)",
        "def shown(value): return interact(lambda n: value, n=3).widget.out.outputs[0]['data']",
        "assert shown(Markdown('**3**'))['text/markdown'] == '**3**'\n"
        "assert shown(Math('x'))['text/latex'] == r'$\\displaystyle x$'\n"
        "assert 'base64,YQ==' in shown(Image(b'a'))['text/html']",
    )


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("import pytest", "No module named 'pytest'"),
        ("%time 1", "get_ipython"),
        (
            "import ipywidgets, IPython.display as d\nipywidgets.interact(lambda n=1: d.HTML(filename='a'))",
            "TypeError.*filename",
        ),
        ("open('luck.toml')", r"FileNotFoundError.*luck\.toml"),
        (
            "from ipywidgets import interact\n@interact\ndef draw(n=1):\n    import numpy",
            "No module named 'numpy'",
        ),
    ],
)
def test_what_a_browser_lacks_is_refused_by_name(tmp_path, monkeypatch, cell, cause):
    (tmp_path / "luck.toml").touch()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=rf"luck\.ipynb: cell 2 .*{cause}"):
        check(tmp_path, "unused = 1", cell)


def test_a_value_that_a_cell_only_shows_is_not_worked_out_again(tmp_path):
    page, article = notebook(tmp_path, "n = 9\npow(n, n)", "n")
    assert needed_by_widgets(page, article | {"value_cells": [0]}).cells[0] == "n = 9"


def test_a_statement_that_was_seen_to_change_what_a_widget_uses_is_needed(tmp_path):
    (tmp_path / "deal.py").write_text(
        "pile = [1, 2]\ndef draw(deck): return deck.pop()\ndef burn(): return pile.pop()\n"
        "def left(): return len(pile)"
    )
    kept = [
        "import heapq",
        "import random",
        "from deal import burn",
        "from deal import draw",
        "from deal import left",
        "class Hero:\n    pass",
        "deck = [1, 2, 3, 4]",
        "hero = Hero()",
        "top = draw(deck)",
        "low = heapq.heappop(deck)",
        "none = setattr(hero, 'hp', 3)",
        "burned = burn()",
        "random.seed(1);",
        "first = random.random()",
    ]
    unneeded = "total = sum(deck)\nimport numpy\nnumpy.sum(deck)\nmany = left()"
    widget = "import ipywidgets\nipywidgets.Label(str([deck, hero.hp, left(), random.random()]))"
    page, _ = notebook(
        tmp_path,
        "\n".join(["", *kept, unneeded]),
        "numpy.copyto(numpy.zeros(2), deck)\ndeck.append(numpy.pi)",
        widget,
    )
    article = rendered(page, "en", Edition())
    cells = needed_by_widgets(page, article).cells
    assert cells[0] == "\n".join([*kept, "import numpy"])
    # So the rehearsal refuses the page, whose deck would not be the one that JupyterLab showed.
    assert cells[1] == "deck.append(numpy.pi)"
