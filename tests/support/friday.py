"""A GM's edition with all that real notebooks have: plots, pictures, math, links, modules and widgets."""

import io
from base64 import b64encode

from matplotlib.image import imsave
from nbformat import v4, write

PRIVATE = b"The butler did it"
"""Is in every file that must not be published."""

SETTINGS = """
title = "The Friday Table"
notebooks = ["house/critical hits.ipynb", "house/tables/loot.ipynb", "session zero.ipynb"]
"""

DICE = '''
from fractions import Fraction


def chance(target):
    """Of rolling at least this on 2d6."""
    return Fraction(sum(a + b >= target for a in range(1, 7) for b in range(1, 7)), 36)
'''

CRITICAL_HITS = [
    r"""md
# **Critical** hits on `2d6`

![The bridge](map.png) <img src="../art/old inn.png" alt="The inn" width="60">
![Pasted](attachment:pasted.png)

Jump to [the odds](#What-are-the-odds?), the [loot table](<tables/loot.ipynb#Rare-finds>),
[our first session](../session%20zero.ipynb), [reach](../cards/reach.ipynb#cards.reach)
or the [handout](<../art/hand out.txt>). A potion costs \\$5 and a scroll \\$20.""",
    r"""md
## What are the odds?

$\newcommand{\hp}{\mathrm{HP}}$ A critical hit deals
$$d = 2r - w$$
and so $$\hp' = \hp - d$$ is what is left, where $ r $ is the roll and $w_1 * w_2 * w_3 < 9$.

\begin{align}
a &= b + 1 \\
c &= d
\end{align}

$$
\begin{aligned}
p &= \frac{1}{36} \\
q &= 1 - p
\end{aligned}
$$

This one is a slip: $a_b_c$.

| Roll | Effect |
|---:|---|
| 12 | $2 \times$ damage |

- [x] Agreed on Friday""",
    """%matplotlib inline
import matplotlib.pyplot as plt, ipywidgets as widgets
import pandas as pd
import sympy
from IPython.display import Latex, Markdown, Math, display

import dice

sympy.init_printing()
targets = range(2, 13)""",
    """plt.figure(figsize=(5, 2.5))
plt.bar(targets, [float(dice.chance(target)) for target in targets]);""",
    """table = pd.DataFrame({"chance": [float(dice.chance(target)) for target in targets]}, index=targets)
table.head(3)""",
    "table.plot(figsize=(5, 2.5));",
    'x = sympy.Symbol("x")\nsympy.plot(x**2, (x, 0, 3), size=(5, 2.5));',
    """print("first")
display(Latex("Damage is $2r$ at most"))
print("last")
"a hidden value";""",
    "[x / 2, x**2]",
    r"""@widgets.interact(target=widgets.IntSlider(7, min=targets[0], max=targets[-1], description=r"$\tau$"))
def show(target):
    chance = dice.chance(target)
    display(Math(rf"\frac{{{chance.numerator}}}{{{chance.denominator}}}"))
    display(Markdown(f"**{target} or more** costs $\\hp$ ![The bridge](map.png)"))""",
    r"""widgets.VBox([widgets.HTMLMath(r"Twice is $2^n$"), widgets.Label(r"Half is $\frac{n}{2}$"),
    widgets.HTML('<img srcset="map.png 1x" style="background: url(map.png)">'),
    widgets.Tab([widgets.Button(icon="dice"), widgets.Label("Behind")])])""",
]

LOOT = [
    "md\n# Loot\n\n[Back](<../critical hits.ipynb>) ![The bridge](../map.png)\n\n#### Rare finds",
    "import sympy\n[sympy.Symbol('y') / 2]",
    "%%html\n<script>document.currentScript.after('Rolled')</script>",
    "open('prices.csv').readline().strip()",
]

SESSION_ZERO = [
    """md
# Session zero

[Reach](cards/reach.ipynb) and [crits](</house/critical hits.ipynb#What-are-the-odds?>)""",
    """md
[Plot](house/plot.ipynb) [Gone](house/gone.ipynb) [Nowhere](#No-such-heading)
![Outside](../outside.png) ![Linked](art/link.png) ![Through a folder](art/linked/outside.png)""",
]


def _picture(width):
    saved = io.BytesIO()
    imsave(saved, [[(x * y) % 7 for x in range(width)] for y in range(40)])
    return saved.getvalue()


def write_cells(path, *sources):
    """A source that starts with a line `md` is Markdown."""
    cells = [v4.new_markdown_cell(s[3:]) if s.startswith("md\n") else v4.new_code_cell(s) for s in sources]
    for cell in (cell for cell in cells if "attachment:" in cell.source):
        cell.attachments = {"pasted.png": {"image/png": b64encode(_picture(50)).decode()}}
    path.parent.mkdir(parents=True, exist_ok=True)
    write(v4.new_notebook(cells=cells), path)


def write_friday(parent):
    folder = parent / "friday"
    write_cells(folder / "house" / "critical hits.ipynb", *CRITICAL_HITS)
    write_cells(folder / "house" / "tables" / "loot.ipynb", *LOOT)
    write_cells(folder / "session zero.ipynb", *SESSION_ZERO)
    write_cells(folder / "house" / "plot.ipynb", f"md\n# {PRIVATE.decode()}")
    (folder / "art").mkdir()
    for name, content in {
        "book.toml": SETTINGS.encode(),
        "house/dice.py": DICE.encode(),
        "house/map.png": _picture(120),
        "art/old inn.png": _picture(80),
        "art/hand out.txt": b"Meet at the inn.",
        "house/tables/prices.csv": b"item,price\n" + PRIVATE,
        "house/villain.py": b"# " + PRIVATE,
        "house/villain.png": PRIVATE,
        "../outside.png": PRIVATE,
    }.items():
        (folder / name).write_bytes(content)
    (folder / "art" / "link.png").symlink_to(parent / "outside.png")
    (folder / "art" / "linked").symlink_to(parent)
    return folder
