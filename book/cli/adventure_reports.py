"""An adventure's runs, laid out for people."""

from pathlib import Path

from threefronts.book.cli.options import caveat_of
from threefronts.book.cli.reports import interval_line, tactics_line
from threefronts.book.cli.tables import bar, table
from threefronts.rules.adventure.adventure import Adventure
from threefronts.rules.adventure.balance import BalancedAdventure
from threefronts.rules.adventure.results import AdventureResults, Condition
from threefronts.rules.language import Catalog
from threefronts.rules.prep.shares import percent

_ = Catalog(__name__)


def _report(adventure: Adventure, *blocks: str) -> str:
    heading = " · ".join(filter(None, [adventure.title, str(adventure.game.name)]))
    return "\n\n".join(filter(None, [heading, *blocks, caveat_of(*adventure.encounters)]))


def adventure_report(results: AdventureResults, assumption: str = "") -> str:
    adventure, through = results.adventure, results.through
    setup = [_("Runs: {runs}. Seed: {seed}.", runs=f"{results.fights:,}", seed=results.seed)]
    setup.append(tactics_line(adventure.encounters[0], results.tactics_by_team))
    chance = _(
        "Chance of getting through: {chance} (95% interval: {low} to {high})",
        chance=percent(through.value, 1),
        low=percent(through.low, 1),
        high=percent(through.high, 1),
    )
    verdict = [assumption, chance, results.verdict]
    if any(map(adventure.game.on_the_clock, adventure.encounters)):
        verdict.append(_("A party that is still there when time runs out has got through that fight."))
    blocks = _progress(results), _wear(results), _rests(adventure), "\n".join(filter(None, verdict))
    return _report(adventure, "\n".join(setup), *blocks, results.omission)


def _progress(results: AdventureResults) -> str:
    runs = results.fights
    rows = (
        [leg.label, *(percent(n / runs, 1) for n in (leg.reached, ended, leg.passed)), bar(leg.through.value)]
        for leg, ended in zip(results.legs, results.breaks, strict=True)
    )
    return table("<>>><", [_("Encounter"), _("Get there"), _("Break"), _("Get through"), ""], rows)


def _wear(results: AdventureResults) -> str:
    labels, has_uses, legs = results.counter_labels, bool(results.fresh.uses), results.legs

    def row(label: str, party: Condition) -> list[str]:
        figures = [party.standing, *party.counters.values(), *[party.uses] * has_uses]
        return [label, *(f"{n:.1f}" for n in figures), percent(party.hp_share), bar(party.hp_share)]

    rows = []
    for index, leg in enumerate(legs):
        if leg.before and leg.after:
            rows += [row(_("Going into {number}", number=index + 1), leg.before)]
            rows += [row("  " + _("coming out"), leg.after)]
    headers = [
        _("The party"),
        _("On their feet"),
        *labels.values(),
        *[_("Uses left")] * has_uses,
        _("HP"),
        "",
    ]
    legend = _("Means for the whole party, over the runs that get to each encounter.")
    return table("<" + ">" * (len(headers) - 2) + "<", headers, rows) + "\n" + legend


def _rests(adventure: Adventure) -> str:
    rests = {number: str(stage.rest) for number, stage in enumerate(adventure.stages[:-1], 1)}
    if rests and not any(rests.values()):
        return _("The party takes no rest. To give it one, add: --rest hp=50%")
    return "\n".join(
        _("Rest after {number}: {rest}", number=n, rest=rest) for n, rest in rests.items() if rest
    )


def balanced_adventure_report(outcome: BalancedAdventure, out: Path | None, assumption: str = "") -> str:
    adventure = outcome.adventure
    changes = [
        "\n  ".join([adventure.label(index), *lines]) for index, lines in enumerate(outcome.changes) if lines
    ]
    verdict = [assumption, outcome.verdict, interval_line(outcome.measured, outcome.results.seed)]
    saved = _("Saved as {file}.", file=out) if out else _("To save this adventure, add: -o FILE.toml")
    blocks = _progress(outcome.results), "\n".join(filter(None, verdict)), outcome.results.omission, saved
    return _report(adventure, "\n".join(changes) or _("Nothing was changed."), *blocks)
