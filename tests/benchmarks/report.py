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

    @property
    def ratio(self):
        return None if self.baseline is None else self.baseline / self.ours

    @property
    def met(self):
        if self.target is not None and self.ratio is not None:
            return self.ratio >= self.target
        return None if self.limit is None else self.ours <= self.limit
