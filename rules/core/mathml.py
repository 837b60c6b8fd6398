"""sympy expressions as MathML, which browsers typeset with no script."""

import re
from typing import Any

import sympy
from sympy.printing.mathml import MathMLPresentationPrinter


class _TemplatePrinter(MathMLPresentationPrinter):  # type: ignore[misc]
    def _print_Symbol(self, symbol: Any, style: str = "plain") -> Any:
        return self.dom.createTextNode("{" + symbol.name + "}")

    def _print_Mul(self, product: Any) -> Any:
        # Written on one line with × and ÷, as rulebooks do, so that it can wrap on a phone.
        number, factors = product.as_coeff_mul()
        divisors = [factor.base for factor in factors if factor.is_Pow and factor.exp == -1]
        factors = [factor for factor in factors if not (factor.is_Pow and factor.exp == -1)]
        if abs(number.p) != 1 or not factors:
            factors.insert(0, sympy.Integer(abs(number.p)))
        if number.q != 1:
            divisors.append(sympy.Integer(number.q))
        parts = [self._operator("−")] if number.is_negative else []
        parts.append(self._bracketed(factors[0]))
        for sign, terms in (("×", factors[1:]), ("÷", divisors)):
            for term in terms:
                parts += [self._operator(sign), self._bracketed(term)]
        return self._row(*parts)

    def _print_Add(self, total: Any, order: str | None = None) -> Any:
        # sympy's own drops the brackets of a − (b + c).
        parts = [self._print(total.args[0])]
        for term in total.args[1:]:
            negative = term.as_coeff_Mul()[0].is_negative
            parts += [self._operator("−" if negative else "+"), self._bracketed(_unsigned(term))]
        return self._row(*parts)

    def _bracketed(self, term: Any) -> Any:
        printed = self._print(term)
        return self._row(self._operator("("), printed, self._operator(")")) if term.is_Add else printed

    def _operator(self, sign: str) -> Any:
        operator = self.dom.createElement("mo")
        operator.appendChild(self.dom.createTextNode(sign))
        return operator

    def _row(self, *children: Any) -> Any:
        row = self.dom.createElement("mrow")
        for child in children:
            row.appendChild(child)
        return row


def _unsigned(term: Any) -> Any:
    factor, rest = term.as_coeff_Mul()
    return rest if factor == -1 else -term if factor.is_negative else term


def mathml_template(expr: Any) -> str:
    """The expression in its written order, with `{name}` for each symbol."""
    printed: str = _TemplatePrinter({"order": "none"}).doprint(expr).replace("<mo>-</mo>", "<mo>−</mo>")
    if re.search("<m(sup|frac|sqrt|table)", printed):
        return printed
    # Without its rows, a long formula can wrap between terms; its brackets then have nothing to stretch to.
    return re.sub("</?mrow>", "", printed).replace("<mo>", '<mo stretchy="false">')


def mathml(expr: Any, order: str | None = None) -> str:
    """Any expression as a `<math>` element, its symbols set as letters. `order` is as in sympy."""
    printed = sympy.mathml(expr, printer="presentation", order=order).replace("<mo>-</mo>", "<mo>−</mo>")
    return f'<math class="tf-formula" displaystyle="true">{printed}</math>'
