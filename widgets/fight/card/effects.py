"""What a fighter bears, a form to give them more, and their counters."""

from collections.abc import Mapping

from threefronts.rules.core.fight import Fight
from threefronts.rules.effects.improvising import borne_by, can_be_used_up, verbs_for_the_gm
from threefronts.rules.effects.state import EffectsState
from threefronts.rules.effects.words import DIRECT
from threefronts.rules.language import Catalog
from threefronts.widgets.effects.marks import told
from threefronts.widgets.effects.words import number, wording_for
from threefronts.widgets.fight.card.skills import about
from threefronts.widgets.fight.card.view import View, cell, submit
from threefronts.widgets.kit.controls import button, fold_out, text_box
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act

_ = Catalog(__name__)

_OVER_TIME = {"damage": _.later("Damage each {cycle}"), "heal": _.later("Healing each {cycle}")}
_UNTIL = {
    "turn_end": _.later("A number of {cycles}"),
    "go_start": _.later("Until their {go} begins"),
    "go_end": _.later("Until their {go} ends"),
    "used": _.later("Until it has applied"),
}
_HAVE_OWN_CONTROLS = ("gain", "cure")


def effects_pane(fight: Fight, state: EffectsState, view: View) -> Child:
    if not state.is_in_play(view.who):
        return tag("p.tf-hint", _("Nothing affects someone who is out of the fight."))
    return [_borne(fight, state, view.who), _giving(state, view), _counters(fight, state, view.who)]


def _borne(fight: Fight, state: EffectsState, who: int) -> Child:
    wording = wording_for(state.encounter)
    items = [
        tag(
            "li",
            tag(
                "div",
                tag("p", told(wording, each)),
                each.does == "status" and about(wording, state.playbook.status(each.what)),
            ),
            button(_("End it"), act("end_effect", who, place)),
        )
        for place, each in enumerate(borne_by(state, who))
    ]
    return tag("ul.tf-card-list", items, data_key="borne", data_about=fight.cursor) if items else None


def _giving(state: EffectsState, view: View) -> Child:
    vocabulary = state.vocabulary
    verbs = verbs_for_the_gm(vocabulary)
    kinds = {
        name: _OVER_TIME[name](cycle=vocabulary.cycle) if name in _OVER_TIME else verbs[name].label
        for name in dict.fromkeys(["stat", "status", *verbs])
        if name in verbs and name not in _HAVE_OWN_CONTROLS
    }
    does, kind_menu = view.menu("does", _("Give an effect"), kinds)
    label, whats = _whats(state, view.who, does)
    what, what_menu = view.menu(f"what-{does}", label, whats) if whats else ("", None)
    durations = _durations(state, does, what)
    until, until_menu = view.menu("until", _("How long"), durations) if durations else ("", None)
    name = text_box(_("Name"), "", None, name="name", required=True)
    amount = text_box(_("By how much"), "", None, name="amount", required=True, placeholder="2, -1, 1d6")
    lasts = text_box(_("How many"), 1, None, name="lasts", required=True, inputmode="numeric")
    return tag(
        "form.tf-card-row",
        kind_menu,
        what_menu,
        does == "status" and not what and cell("name", name, is_wide=True),
        "amount" in verbs[does].needs and cell("amount", amount),
        until_menu,
        bool(until) and cell("lasts", lasts),
        submit(_("Give"), class_="tf-primary", data_key="give"),
        data_act=act("give", view.who, does, what, until),
        data_key="giving",
    )


def _whats(state: EffectsState, who: int, does: str) -> tuple[str, Mapping[str, Child]]:
    encounter, vocabulary, wording = state.encounter, state.vocabulary, wording_for(state.encounter)
    match vocabulary.verbs[does].what:
        case "stat":
            own = (name for one in encounter.combatants for name, _value in one.own_stats.items)
            words = {vocabulary.canonical(name): name for name in (*vocabulary.stats, *own)}
            return _("Stat"), {
                name: f"{wording.word(name)} ({number(state.playbook.stat(state.sheets[who], word))})"
                for word, name in words.items()
            }
        case "status":
            known = (
                skill for skill in (*encounter.own_skills, *encounter.built_in_skills) if skill.is_status
            )
            return _("Status"), {skill.name: wording.source(skill.name) for skill in known} | {
                "": _("A new one")
            }
        case "tag":
            tags = {
                word: label for word, label in vocabulary.tags.items() if (word, does) != (DIRECT, "bonus")
            }
            return _("Only for"), {"": "—", **tags}
    return _("Which"), vocabulary.verbs[does].choices


def _durations(state: EffectsState, does: str, what: str) -> dict[str, str]:
    vocabulary = state.vocabulary
    if "lasts" not in vocabulary.keys_for(does):
        return {}
    nouns = {"cycles": vocabulary.cycles, "go": vocabulary.go}
    timed = {until: label(**nouns) for until, label in _UNTIL.items()}
    status = state.playbook.status(what) if does == "status" and what else None
    used_up = {"used": timed.pop("used")}
    if vocabulary.verbs[does].until:
        return used_up | timed
    if status and (status.lasts or status.until):
        return {"": _("As the status says")} | timed
    # With no duration, damage and healing would happen at once.
    for_good = {} if does in _OVER_TIME else {"": _("The rest of the fight")}
    return timed | (used_up if can_be_used_up(vocabulary, does) else {}) | for_good


def _counters(fight: Fight, state: EffectsState, who: int) -> Child:
    wording, corrected = wording_for(state.encounter), fight.game.correctable(state, who)
    boxes = [
        cell(word, text_box(wording.word(word), value, act("set_counter", who, word), inputmode="numeric"))
        for word, value in state.counters_of(who).items()
        if word not in corrected
    ]
    new = tag(
        "form.tf-card-row",
        cell("name", text_box(_("Counter's name"), "", None, name="name", required=True), is_wide=True),
        cell("value", text_box(_("Starts at"), 1, None, name="value", required=True, inputmode="numeric")),
        submit(_("Add")),
        data_act=act("add_counter", who),
    )
    return [
        tag(".tf-card-row", boxes, data_key="counters") if boxes else None,
        tag("div", fold_out(_("A new counter"), new), data_key="new-counter"),
    ]
