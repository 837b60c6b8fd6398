"""What a fighter bears and holds, for a board to show beside their name."""

from collections.abc import Collection, Iterator

from threefronts.rules.effects.state import EffectsState, Lasting
from threefronts.rules.effects.tactics import worth_of_bearing
from threefronts.rules.effects.wording import Wording
from threefronts.rules.language import Catalog
from threefronts.widgets.effects.words import number, wording_for
from threefronts.widgets.kit.markup import Child, signed, tag

_ = Catalog(__name__)

_SHORT = {
    "bonus": _.later("Check {signed}"),
    "more_damage": _.later("Deals {signed}"),
    "less_damage": _.later("Takes {amount} less"),
    "scale_damage": _.later("Takes {amount}%"),
    "damage": _.later("{health} −{amount} a {cycle}"),
    "heal": _.later("{health} +{amount} a {cycle}"),
}


def marks_of(
    state: EffectsState, who: int, without: Collection[str] = (), borne: list[Lasting] | None = None
) -> Child:
    """Lasting effects with the time left, changed stats, and counters.

    `without` are the counters that the board shows itself, and `borne` its own list of what to mark.
    """
    wording, is_up = wording_for(state.encounter), state.is_in_play(who)
    if borne is None:
        borne = [each for each in state.lasting if each.who == who and is_up]
    counters = state.counters_of(who).items()
    marks = [
        *(_lasting(state, wording, each) for each in borne),
        *(_changed_stats(state, wording, who, borne) if is_up else ()),
        *(_mark([wording.word(word), " ", tag("b", n)]) for word, n in counters if word not in without),
    ]
    return tag("span.tf-marks", marks) if marks else None


def told(wording: Wording, borne: Lasting) -> str:
    """In full, with its source and how long it has left."""
    name = wording.encounter.combatants[borne.who].name
    if borne.does == "status":
        duration = wording.duration(borne.left, borne.until)
        return _("{deed}, {duration}", deed=wording.source(borne.what), duration=duration)
    deed = wording.clause(borne.does, borne.what, number(borne.amount), name)
    deed = wording.for_a_while(deed, borne.does, borne.left, borne.until)
    return _("{source}: {deed}.", source=wording.source(borne.source), deed=deed)


def _mark(text: Child, tone: str = "plain", title: str | None = None) -> Child:
    return tag("span.tf-chip", text, class_=f"tf-{tone}", title=title)


def _lasting(state: EffectsState, wording: Wording, borne: Lasting) -> Child:
    worth = worth_of_bearing(state, borne)
    is_timed = borne.until and (borne.does, borne.until, borne.left) != ("status", "used", 1)
    left = is_timed and [" ", tag("span.tf-mark-left", _time_left(wording, borne))]
    tone = "good" if worth > 0 else "bad" if worth < 0 else "warn"
    return _mark([_label(wording, borne), left], tone, told(wording, borne))


def _label(wording: Wording, borne: Lasting) -> str:
    verb, by = wording.vocabulary.verbs[borne.does], signed(borne.amount)
    if borne.does == "status":
        return wording.source(borne.what)
    if borne.does == "stat":
        return f"{wording.word(borne.what)} {by}"
    if short := _SHORT.get(borne.does):
        return short(signed=by, amount=number(borne.amount), **wording.vocabulary.nouns)
    return f"{verb.label} {by}" if "amount" in verb.needs else str(verb.label)


def _time_left(wording: Wording, borne: Lasting) -> str:
    if borne.until == "used":
        return _.plural("{count} time", "{count} times", borne.left)
    nouns = {"cycle": wording.vocabulary.cycle, "cycles": wording.vocabulary.cycles}
    return _("1 {cycle}", **nouns) if borne.left == 1 else _("{count} {cycles}", count=borne.left, **nouns)


def _changed_stats(state: EffectsState, wording: Wording, who: int, borne: list[Lasting]) -> Iterator[Child]:
    """Those that a skill or a status has changed, and so have no mark of their own."""
    sheet, vocabulary = state.encounter.combatants[who], state.vocabulary
    if state.sheets[who] is sheet:
        return
    marked = {vocabulary.canonical(each.what) for each in borne if each.does == "stat"}
    own = (vocabulary.canonical(name) for name, _value in state.sheets[who].own_stats.items)
    for word in (*vocabulary.stats, *own):
        was, now = state.playbook.stat(sheet, word), state.playbook.stat(state.sheets[who], word)
        if was != now and word not in marked:
            yield _mark(f"{wording.word(word)} {number(was)}→{number(now)}", "good" if now > was else "bad")
