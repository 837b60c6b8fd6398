"""One measured figure, beside its baseline."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    what: str
    ours: float
    baseline: float | None = None
    unit: str = "ms"
    target: float | None = None
    """The least that baseline ÷ ours should be: 2 is twice as good, 0.5 at most twice as costly."""
    limit: float | None = None
    """For a row with no baseline: the most that `ours` should be."""
    floor: float | None = None
    """Or the least."""

    @property
    def ratio(self):
        return None if self.baseline is None else self.baseline / self.ours

    @property
    def met(self):
        if self.target is not None and self.ratio is not None:
            return self.ratio >= self.target
        if self.floor is not None:
            return self.ours >= self.floor
        return None if self.limit is None else self.ours <= self.limit


def _figure(value, unit):
    if value is None:
        return ""
    return f"{value:,.0f} {unit}" if abs(value) >= 100 else f"{value:.3g} {unit}"


def table(rows):
    lines = ["| What | Ours | Baseline | Ratio | Target |", "|---|--:|--:|--:|---|"]
    for row in rows:
        ratio = "" if row.ratio is None else f"{row.ratio:.3g}×"
        goal = f"{row.target:.2g}×" if row.target else _figure(row.floor or row.limit, row.unit)
        verdict = "" if row.met is None else f"{goal}: {'met' if row.met else '**missed**'}"
        cells = (row.what, _figure(row.ours, row.unit), _figure(row.baseline, row.unit), ratio, verdict)
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)
