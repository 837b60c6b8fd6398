"""Odds, simulations and answers, laid out for people."""

from __future__ import annotations

from collections import Counter
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from threefronts.book.cli.tables import bar, table
from threefronts.rules.core.odds_table import omission
from threefronts.rules.core.players import group_label
from threefronts.rules.core.registry import game_of
from threefronts.rules.language import Catalog, comma
from threefronts.rules.prep.results import Results
from threefronts.rules.prep.shares import Estimate, percent, wilson
from threefronts.rules.prep.solve import Solution, opening, reaching_nobody, stat_changes

if TYPE_CHECKING:
    from threefronts.rules.core.encounter import AnyEncounter
    from threefronts.rules.core.odds import Attack
    from threefronts.rules.core.odds_table import OddsTable
    from threefronts.rules.prep.balance import Balanced

_ = Catalog(__name__)

_MOST_LENGTH_ROWS = 12
_percent = partial(percent, digits=1)


def _report(encounter: AnyEncounter, *blocks: str) -> str:
    """The caveat comes last, where a terminal leaves it in view."""
    heading = " · ".join(filter(None, [encounter.title, str(game_of(encounter).name)]))
    caveat = game_of(encounter).caveat_for(encounter)
    return "\n\n".join(filter(None, [heading, *blocks, caveat]))


def odds_report(odds: OddsTable) -> str:
    encounter = odds.encounter
    names = [combatant.name for combatant in encounter.combatants]
    types = list(game_of(encounter).attack_types)
    attacks = sorted(odds, key=lambda attack: (names.index(attack.attacker.name), types.index(attack.type)))
    rows: list[list[str]] = []
    for name, own in groupby(attacks, lambda attack: attack.attacker.name):
        rows.append([])
        for attack_type, alike in groupby(own, lambda attack: attack.type):
            label = str(game_of(encounter).attack_types[attack_type])
            for attack in alike:
                rows.append([name, label, *_odds_cells(attack)])
                name = label = ""
    headers = [
        _("Attacker"),
        _("Attack"),
        _("Target"),
        _("In reach"),
        _("Hurts"),
        _("Mean"),
        _("Knockout"),
        _("To drop"),
    ]
    legend = [
        _("Basic attacks, as if in reach."),
        _("Hurts: the chance of any damage. Mean: the mean damage."),
        _("Knockout: the chance to drop the target at once. To drop: the mean number of attacks."),
    ]
    notes = [_("{name} can reach nobody.", name=names[who]) for who in reaching_nobody(odds)]
    notes += [
        opening(targets)(name=names[who], target=comma().join(names[target] for target in targets))
        for who, targets in game_of(encounter).opening_targets(encounter).items()
        if targets
    ]
    return _report(
        encounter,
        table("<<<<>>>>", headers, rows[1:]),
        "\n".join(legend),
        "\n".join(notes),
        omission(encounter),
    )


def _odds_cells(attack: Attack) -> list[str]:
    to_drop = attack.attacks_to_drop
    return [
        attack.target.name,
        _("yes") if attack.in_reach else _("no"),
        _percent(attack.chance_to_hurt),
        f"{float(attack.damage.mean):.2f}",
        _percent(attack.knockout_chance),
        _("never") if to_drop is None else f"{to_drop:.1f}" if to_drop < 1000 else ">999",
    ]


def simulation_report(results: Results) -> str:
    encounter, outlook = results.encounter, results.outlook()
    setup = [_("Fights: {fights}. Seed: {seed}.", fights=f"{results.fights:,}", seed=results.seed)]
    setup.append(tactics_line(encounter, results.tactics_by_team))
    group = group_label(encounter, outlook.group)
    verdict = [_("Difficulty for {players}: {label}", players=group, label=outlook.label), outlook.verdict]
    if outlook.on_the_clock:
        advice = _.later("The turn limit ends most fights. For a win rate, add: --ruling {ruling}=true")
        verdict.append(advice(ruling=game_of(encounter).clock_lifted_by))
    blocks = _wins(results), _hp_lost(results), _drops(results), _lengths(results)
    return _report(encounter, "\n".join(setup), *blocks, "\n".join(verdict), results.omission)


def tactics_line(encounter: AnyEncounter, by_team: dict[str, str]) -> str:
    tactics = (f"{group_label(encounter, team)} = {name}" for team, name in by_team.items())
    return _("Tactics: {tactics}", tactics=", ".join(tactics))


def _estimate_cells(estimate: Estimate) -> list[str]:
    return [_percent(estimate.value), f"{estimate.low:.1%}–{estimate.high:.1%}", bar(estimate.value)]


def _wins(results: Results) -> str:
    counts = [(group_label(results.encounter, team), count) for team, count in results.wins.items()]
    counts.append((_("Undecided"), results.undecided))
    rows = ([name, f"{count:,}", *_estimate_cells(wilson(count, results.fights))] for name, count in counts)
    return table("<>>><", [_("Winner"), _("Fights"), _("Share"), _("95% interval"), ""], rows)


def _hp_lost(results: Results) -> str:
    rows = (
        [group_label(results.encounter, group), *_estimate_cells(results.outlook(group).hp_lost)]
        for group in results.groups
    )
    return table("<>><", [_("HP lost"), _("Share"), _("95% interval"), ""], rows)


def _drops(results: Results) -> str:
    fights, first = results.fights, results.first_drops
    rows = (
        [name, _percent(first[name] / fights), _percent(count / fights), bar(count / fights)]
        for name, count in results.drops.items()
    )
    return table("<>><", [_("Who drops"), _("First"), _("At all"), ""], rows)


def _lengths(results: Results) -> str:
    shortest, longest = min(results.lengths), max(results.lengths)
    span = (longest - shortest) // _MOST_LENGTH_ROWS + 1
    counts: Counter[int] = Counter()
    for length, count in results.lengths.items():
        counts[length - (length - shortest) % span] += count
    rows = []
    for start in range(shortest, longest + 1, span):
        end, share = min(start + span - 1, longest), counts[start] / results.fights
        rows.append([f"{start}–{end}" if end > start else str(start), _percent(share), bar(share)])
    mean = _("Mean length, in turns or rounds: {mean}", mean=f"{results.mean_length:.1f}")
    return table(">><", [_("Length"), _("Share"), ""], rows) + "\n" + mean


def solution_report(encounter: AnyEncounter, solutions: list[Solution], chance: float) -> str:
    blocks = []
    for attack, need, gains in solutions:
        label = game_of(encounter).attack_types[attack.type]
        if need.is_met:
            answer = _.later("That is enough for {wanted}. The least {stat} that would do is {least}.")
        elif need.values:
            answer = _.later("For {wanted} it takes {changes}, which gives {chance}.")
        else:
            answer = _.later("No value of {stat} gives {wanted}. The most that it can give is {chance}.")
        changes = stat_changes(attack.attacker, need.values)
        if need.in_reach:
            standing = _.later("The chance to hurt is now {chance}.")
        else:
            standing = _.later(
                "{target} is out of reach at the start, so this attack cannot be made yet.\n"
                "Once in reach, the chance to hurt is {chance}."
            )
        lines = [
            f"{attack.attacker.name} → {attack.target.name} · {label}",
            standing(target=attack.target.name, chance=_percent(need.chance_now)),
            answer(
                stat=need.label,
                changes=changes,
                least=need.value,
                wanted=f"{chance * 100:g}%",
                chance=_percent(need.chance),
            ),
        ]
        rows = [
            [g.name, str(g.label), f"{float(g.chance):+.1%}", f"{float(g.mean_damage):+.2f}"] for g in gains
        ]
        headers = [_("Whose"), _("+1 in"), _("Hurts"), _("Mean")]
        blocks += ["\n".join(lines), table("<<>>", headers, rows) if rows else ""]
    pair = (one.name for attack, *_rest in solutions for one in (attack.attacker, attack.target))
    return _report(encounter, *blocks, omission(encounter, *pair))


def interval_line(measured: Estimate, seed: int) -> str:
    return _(
        "95% interval: {low} to {high}. Seed: {seed}.",
        low=_percent(measured.low),
        high=_percent(measured.high),
        seed=seed,
    )


def balance_report(outcome: Balanced, out: Path | None) -> str:
    interval = interval_line(outcome.measured, outcome.results.seed)
    saved = _("Saved as {file}.", file=out) if out else _("To save this encounter, add: -o FILE.toml")
    changes = "\n".join(outcome.changes) or _("Nothing was changed.")
    return _report(
        outcome.encounter, changes, f"{outcome.verdict}\n{interval}", outcome.results.omission, saved
    )
