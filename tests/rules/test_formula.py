import re

import sympy
from markupsafe import Markup

from threefronts.rules.core.formula import at_least, formula, minus, round_up, total
from threefronts.rules.core.formula_cache import _digest, kept
from threefronts.rules.language import Phrase

LABELS = {name: Phrase("", name) for name in ("roll", "ward", "card")}


@formula("occult.damage", Phrase("", "<Harm>"), LABELS)
def harm(roll, ward, card):
    return at_least(0, total(roll, minus(total(ward, round_up(card / 2)))))


def read(mathml):
    return Markup(re.sub("<munder>(<mn>.*?</mn>).*?</munder>", r"\1", mathml)).striptags()


def test_the_compiled_function_agrees_with_the_expression():
    for values in [(10, 3, 5), (2, 3, 4), (9, -1, 13)]:
        assert harm(*values) == harm.expr.subs(dict(zip(harm.symbols, values, strict=True)))
    assert isinstance(harm.expr, sympy.Expr)
    assert type(harm(10, 3, 5)) is int


def test_typesetting_keeps_the_order_and_the_brackets():
    assert read(harm.typeset()) == "<Harm>=max(0,roll−(ward+⌈card÷2⌉))"
    assert read(harm.worked(10, -3, card=5).__html__()) == "<Harm>=max(0,10−((−3)+⌈5÷2⌉))=10"


def test_a_compiled_formula_is_kept_only_while_its_source_stands(tmp_path):
    source = tmp_path / "formulas.py"
    source.write_text("one")
    assert kept(source, "harm", lambda: ["first"]) == ["first"]
    assert kept(source, "harm", lambda: ["second"]) == ["first"]
    source.write_text("two")
    _digest.cache_clear()
    assert kept(source, "harm", lambda: ["third"]) == ["third"]
