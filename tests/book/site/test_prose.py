import pytest

from threefronts.book.site.addresses import with_page_links
from threefronts.book.site.html_pieces import cut
from threefronts.book.site.prose import Prose, title_in


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("**「語」**を `**a**` \\*\\*a\\*\\*", "<strong>「語」</strong>を <code>**a**</code> **a**"),
        ("    code\n\n**「語」**を", "<strong>「語」</strong>を"),
        ("**a *b*** and ***c***", "<strong>a <em>b</em></strong> and <em><strong>c</strong></em>"),
        ("[a](../cards/reach.ipynb#cards.reach)", 'href="../cards/reach.html#cards.reach"'),
        ("<a title='>' HREF=b.ipynb>a</a>", '<a title="&gt;" href="b.html">'),
        ("[a](https://example.org/b.ipynb)", 'href="https://example.org/b.ipynb"'),
        ("See www.example.org.", '<a href="http://www.example.org">'),
        ("![map](<attachment:a b.png>)", '<img src="data:image/png;base64,AAAA" alt="map">'),
        ("|A & *b*|\n|-|\n|1|\n|2|", '<td data-label="A &amp; b">2</td>'),
        ("<table><tr><td>1</td></tr></table>", '<div class="table-frame" tabindex="0"><table>'),
        ("<!-- <h2>a</h2> -->", "<!-- <h2>a</h2> -->"),
        ("`$a$` and `$b$`\n```\n$c$\n```", "<code>$a$</code> and <code>$b$</code></p>\n<pre><code>$c$"),
        ("$5 here\n\nand $6 there", "<p>$5 here</p>\n<p>and $6 there</p>"),
        (r"\\(a\\) \\$1", "<math><mi>a</mi></math> $1"),
        (r"$\text{<b> $x$}$", "&lt;b&gt;"),
        (r"$\newcommand{\R}[1]{#1!}$ $\R{n}$", "<mi>n</mi><mo"),
        (r"$\DeclareMathOperator{\hit}{hit} \hit x$", "<mi>hit</mi>"),
        (r"\begin{eqnarray}a&=&b\\c&=&d\end{eqnarray}", "</mtr><mtr>"),
        (r"$\begin{align}a&=b\end{align}$", "<mtable"),
    ],
)
def test_prose_is_published(source, expected):
    prose = Prose()
    assert expected in with_page_links(prose.text(source, {"a b.png": {"image/png": "AAAA"}}))
    assert prose.faults == []


@pytest.mark.parametrize("formula", ["$a_b_c$", r"$\nosuch$", r"$\frac{1}$", r"$\def\a{\a}\a$"])
def test_a_bad_formula_stays_as_written_and_is_noted(formula):
    prose = Prose()
    assert f'<code class="math-error">{formula}</code> and <math>' in prose.text(f"{formula} and $x$")
    assert [written for written, _reason in prose.faults] == [formula]


def test_headings_are_numbered_unless_they_mark_a_rule():
    prose = Prose()
    html = prose.text('## A *b*\n\n### Hate <a id="cards.hate"></a><b>Rule</b>\n\n<h2>C\nd</h2>')
    assert prose.headings == [(2, "section-1", "A b"), (3, "cards.hate", "Hate"), (2, "section-3", "C d")]
    assert '<h3 id="cards.hate"><a class="self-link" href="#cards.hate">Hate</a> <b>Rule</b></h3>' in html
    assert (prose.named["A-b"], prose.named["Hate-Rule"]) == ("section-1", "cards.hate")


def test_an_anchor_may_come_before_its_title():
    prose = Prose()
    assert 'href="#intro">Intro</a></h2>' in prose.text('## <a id="intro"></a>Intro')
    assert prose.headings == [(2, "intro", "Intro")]


def test_a_title_is_the_words_of_a_heading_however_it_is_written():
    assert title_in("```\n# a comment\n```\n\n[Fate](a.ipynb) & *$d_6$*\n===") == "Fate & d6"


@pytest.mark.parametrize(
    "html",
    [
        "a\r\n<P a=1\n>&copy=2</p >b",
        "<script>a<b</script><br/>",
        "<p><![odd]><b>",
        "a < b </ c> <d",
        "</>x</b",
    ],
)
def test_cutting_loses_nothing(html):
    assert "".join(piece.html for piece in cut(html)) == html
