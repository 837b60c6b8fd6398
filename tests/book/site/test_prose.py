import pytest

from threefronts.book.site.html_pieces import cut
from threefronts.book.site.prose import render_prose


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("**「語」**を `**a**` \\*\\*a\\*\\*", "<strong>「語」</strong>を <code>**a**</code> **a**"),
        ("    code\n\n**「語」**を", "<strong>「語」</strong>を"),
        ("[a](../cards/reach.ipynb#cards.reach)", 'href="../cards/reach.html#cards.reach"'),
        ("<a title='>' HREF=b.ipynb>a</a>", '<a title="&gt;" href="b.html">'),
        ("[a](https://example.org/b.ipynb)", 'href="https://example.org/b.ipynb"'),
        ("![map](<attachment:a b.png>)", '<img src="data:image/png;base64,AAAA" alt="map" />'),
        ("|A & *b*|\n|-|\n|1|\n|2|", '<td data-label="A &amp; b">2</td>'),
        ("<table><tr><td>1</td></tr></table>", '<div class="table-frame" tabindex="0"><table>'),
        ("<!-- <h2>a</h2> -->", "<!-- <h2>a</h2> -->"),
    ],
)
def test_prose_is_published(source, expected):
    assert expected in render_prose(source, [], {"a b.png": {"image/png": "AAAA"}})


def test_headings_are_numbered_unless_they_mark_a_rule():
    headings = []
    html = render_prose('## A *b*\n\n### Hate <a id="cards.hate"></a><b>Rule</b>\n\n<h2>C\nd</h2>', headings)
    assert headings == [(2, "section-1", "A b"), (3, "cards.hate", "Hate"), (2, "section-3", "C d")]
    assert '<h3 id="cards.hate"><a class="self-link" href="#cards.hate">Hate</a> <b>Rule</b></h3>' in html


def test_an_anchor_may_come_before_its_title():
    headings = []
    assert 'href="#intro">Intro</a></h2>' in render_prose('## <a id="intro"></a>Intro', headings)
    assert headings == [(2, "intro", "Intro")]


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
