"""What a simulation found, as a verdict, figures and charts."""

from collections.abc import Callable
from typing import Any

from threefronts.rules.core.registry import game_of
from threefronts.rules.language import Catalog
from threefronts.rules.prep.results import Results
from threefronts.rules.prep.shares import Estimate
from threefronts.widgets.difficulty import DIFFICULTY_TONES
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.charts import bar_list, column_chart
from threefronts.widgets.kit.controls import figures
from threefronts.widgets.kit.markup import Child, percent, tag
from threefronts.widgets.prep import draft
from threefronts.widgets.prep.pieces import section

_ = Catalog(__name__)

_MOST_BARS = 16


def headline(results: Results, players: str, *, settled: bool = True) -> Child:
    """A screen reader hears the verdict once it has settled, not at every step."""
    outlook = results.outlook(players)
    verdict = tag(
        ".tf-prep-verdict",
        tag("strong", outlook.label),
        tag("p", outlook.verdict),
        class_=f"tf-{DIFFICULTY_TONES[outlook.difficulty]}",
        role="status",
        aria_busy=not settled,
    )
    shares = [
        (_("Party HP lost"), _estimate(outlook.hp_lost)),
        (_("Someone in the party drops"), _estimate(outlook.anyone_drops)),
    ]
    if not outlook.on_the_clock:
        shares.insert(0, (_("Win rate"), _estimate(outlook.win_rate)))
    note = _("The small figures are 95% confidence intervals.")
    clock = _("The turn limit ends most of these fights, so difficulty goes by HP lost and who drops.")
    return [
        verdict,
        results.omission and tag("p.tf-verdict.tf-warn", results.omission),
        figures(
            *shares,
            (_("Mean {cycles}", cycles=game_of(results.encounter).cycles), f"{results.mean_length:.1f}"),
        ),
        tag("p.tf-hint", note, outlook.on_the_clock and [" ", clock]),
    ]


def charts(results: Results, players: str, name: Callable[[Any], Child]) -> Child:
    encounter, fights, outlook = results.encounter, results.fights, results.outlook(players)
    guide = guide_for(encounter.game_id)
    party = draft.members(encounter, players)

    def bar(label: Child, count: int, team: str | None) -> tuple[Child, float, Child, str]:
        tone = "quiet" if team is None else "party" if team == party[0].team else "enemy"
        return label, count / fights, percent(count / fights), tone

    def by_combatant(label: str, counts: dict[str, int]) -> Child:
        ranked = sorted(encounter.combatants, key=lambda one: (one not in party, -counts[one.name]))
        bars = (bar(name(one), counts[one.name], one.team) for one in ranked[:_MOST_BARS])
        return bar_list(label, bars)

    endings = [bar(guide.name_team(team), count, team) for team, count in results.wins.items()]
    endings.append(bar(_("Undecided"), results.undecided, None))
    lengths = {1: 0.0} | {length: count / fights for length, count in results.lengths.items()}
    hp_lost = {0: 0.0} | {lost: count / fights for lost, count in outlook.hp_lost_counts.items()}
    lengths_label = _("Share of fights by number of {cycles}", cycles=game_of(encounter).cycles)
    lost_label = _("Share of fights by HP lost, out of {hp}", hp=outlook.full_hp)
    return (
        section(_("Who drops"), by_combatant(_("Share of fights in which each drops"), results.drops)),
        section(
            _("Who drops first"),
            by_combatant(_("Share of fights in which each is first"), results.first_drops),
        ),
        section(_("Who wins"), bar_list(_("Undecided fights ran out of time or could not end"), endings)),
        section(_("How long it lasts"), column_chart(lengths_label, lengths)),
        section(_("What it costs the party"), column_chart(lost_label, hp_lost, tone=lambda lost: "party")),
    )


def _estimate(estimate: Estimate) -> Child:
    interval = f"{percent(estimate.low, 1)}–{percent(estimate.high, 1)}"
    return [percent(estimate.value, 1), tag("small.tf-prep-interval", interval)]
