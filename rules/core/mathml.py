"""sympy expressions as MathML, which browsers typeset with no script."""

from typing import Any

import sympy
from sympy.printing.mathml import MathMLPresentationPrinter


class _TemplatePrinter(MathMLPresentationPrinter):  # type: ignore[misc]
    def _print_Symbol(self, symbol: Any, style: str = "plain") -> Any:
        return self.dom.createTextNode("{" + symbol.name + "}")

    def _print_Mul(self, product: Any) -> Any:
        sign, rest = product.as_coeff_Mul()
        if sign == -1:
            return self._row(self._operator("−"), self._bracketed(rest))
        printed = super()._print_Mul(product)
        # Between words or numbers, an unwritten multiplication sign cannot be read.
        for operator in printed.getElementsByTagName("mo"):
            if operator.firstChild.data == "&InvisibleTimes;":
                operator.firstChild.data = "×"
        return printed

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
    # Without its outer row, a long sum can wrap between terms.
    return printed.removeprefix("<mrow>").removesuffix("</mrow>") if expr.is_Add else printed


def mathml(expr: Any) -> str:
    """Any expression as a `<math>` element, its symbols set as letters."""
    printed = sympy.mathml(expr, printer="presentation").replace("<mo>-</mo>", "<mo>−</mo>")
    return f'<math class="tf-formula" displaystyle="true">{printed}</math>'
