"""The controls of one effect: only the keys that its verb takes, with only the choices that can be."""

from collections.abc import Iterable

from threefronts.rules.core.common_keys import ENTRANCE_KEYS
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.kinds import DiceSum, Whole, fold
from threefronts.rules.core.registry import game_of
from threefronts.rules.effects.conditions import Conditions
from threefronts.rules.effects.effect import TARGETS, WHOSE
from threefronts.rules.effects.validation import Names
from threefronts.rules.effects.wording import Wording
from threefronts.rules.effects.words import VERBS
from threefronts.rules.language import Catalog, comma
from threefronts.widgets.kit.controls import Options, button, menu, select, text_box
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act
from threefronts.widgets.prep.effect_forms import Fitter, until_of
from threefronts.widgets.prep.fields import Fields, row
from threefronts.widgets.prep.own_words import tags_of_blows, tags_of_combatants
from threefronts.widgets.prep.renaming import is_a_word, sheet_of

_ = Catalog(__name__)

_KINDS_OF_VERB = {
    "modifier": _.later("Checks and damage"),
    "deed": _.later("Things that happen"),
    "standing": _.later("Things that hold"),
    "game": _.later("This game's own"),
}


def verb_options(fitter: Fitter) -> Options:
    groups: dict[str, dict[str, Child]] = {kind: {} for kind in _KINDS_OF_VERB}
    for does in fitter.verbs():
        verb = fitter.vocabulary.verbs[does]
        groups[verb.works if does in VERBS else "game"][does] = verb.label
    return {_KINDS_OF_VERB[kind]: verbs for kind, verbs in groups.items() if verbs}


def counter_options(names: Names, wording: Wording) -> dict[str, Child]:
    return {typed: wording.word(typed) for typed in names.counters.values()}


def duration_fields(fields: Fields, wording: Wording, untils: Iterable[str], with_none: str) -> Child:
    form, until = fields.form, until_of(fields.form)
    lasts = int(form["lasts"]) if str(form.get("lasts")).isdecimal() else 1
    options = {each: wording.duration(lasts, each) if each else with_none for each in untils}
    choice = fields.choice("until", options, _("For how long"), until)
    return choice and [choice, until and fields.box("lasts", _("How many"), narrow=True)]


class EffectFields:
    def __init__(self, fields: Fields, fitter: Fitter, wording: Wording, place: tuple[int, int]) -> None:
        """`place` is the skill's index and the effect's."""
        self.fields, self.fitter, self.wording, self.place = fields, fitter, wording, place
        self.form, self.vocabulary, self.encounter = fields.form, fitter.vocabulary, wording.encounter
        self.verb = self.vocabulary.verbs[self.form["does"]]
        self.moment = self.vocabulary.moments[self.form["when"]]

    def render(self) -> Child:
        fields, form, takes = self.fields, self.form, self.vocabulary.keys_for(self.form["does"])
        moments = {name: self.vocabulary.moments[name].label for name in self.fitter.choices(form, "when")}
        whose = {name: WHOSE[name] for name in self.fitter.choices(form, "whose")}
        verbs = select(
            fields.keys["does"].label, form["does"], verb_options(self.fitter), fields.does("does")
        )
        is_left = until_of(form) or (form.get("to") and self.verb.works != "deed")
        stacks = "stacks" in takes and bool(is_left or form.get("stacks"))
        rows = [
            row(fields.cell("does", verbs), "what" in takes and self._what()),
            row("amount" in takes and self._amount()),
            row("sheet" in takes and self._sheet()),
            row(
                fields.choice("when", moments),
                fields.choice("whose", whose, _("Whose moment"), form.get("whose", "own")),
            ),
            row("to" in takes and self._to()),
            row("until" in takes and self._duration()),
            row(stacks and fields.box("stacks")),
            row(self._conditions()),
        ]
        keyed = (tag("div", each, data_key=f"row-{place}") for place, each in enumerate(rows) if each)
        return [keyed, fields.rest()]

    def _what(self) -> Child:
        fields, names, wording = self.fields, self.fitter.names, self.wording
        typed = str(self.form.get("what", ""))
        word = self.vocabulary.canonical(typed)
        match self.verb.what:
            case "tag":
                tags = tags_of_blows(self.encounter)
                options = {"": _("Anything"), **tags}
                return fields.word("what", options, _("Only for"), word if word in tags else typed)
            case "stat":
                stats = {name: wording.word(name) for name in names.stats.values()}
                return fields.word("what", stats, _("Stat"), names.stats.get(word, typed))
            case "counter":
                counters = counter_options(names, wording)
                return fields.word("what", counters, _("Counter"), names.counters.get(word, typed))
            case "status":
                return self._status(typed)
            case "choice":
                return fields.choice("what", self.verb.choices)
        return fields.box("what", _("Name"))

    def _status(self, typed: str) -> Child:
        options: dict[str, Child] = {name: self.wording.source(name) for name in self.fitter.names.statuses}
        if "what" not in self.verb.needs:
            options = {"": self.wording.what(self.form["does"], ""), **options}
        chosen = next((name for name in options if fold(name) == fold(typed)), typed)
        for index, skill in enumerate(self.encounter.own_skills):
            if skill.name == chosen and index != self.place[0]:
                label = _("Edit {name}", name=chosen)
                link = tag("button.tf-prep-link", label, type="button", data_act=act("open_skill", index))
                self.fields.notes["what"] = link
        return self.fields.word("what", options, _("Status"), chosen)

    def _amount(self) -> Child:
        names, vocabulary = self.fitter.names, self.vocabulary
        passing = {figure for moment in vocabulary.moments.values() for figure in moment.figures}
        figures = [name for name in vocabulary.figures if name in self.moment.figures or name not in passing]
        words = [self._typeable(name) for name in (*names.stats.values(), *names.counters.values(), *figures)]
        summary = _("A number, dice or a sum: 3, 2d6+{stat}", stat=words[0])
        self.fields.notes["amount"] = tag(
            "details.tf-hint",
            tag("summary", summary),
            tag("p", _("It may use + − × ÷, min and max, and these: {words}.", words=comma().join(words))),
            tag("p", _("They are the holder's. For someone else's, write other.hp or target.hp.")),
        )
        if self.verb.what == "name":
            self.fields.form = {"amount": 1} | self.form
        return self.fields.box("amount", _("How many") if self.verb.what == "name" else None)

    def _typeable(self, word: str, label: str = "") -> str:
        """In the reader's language, if that reads back as the same word."""
        label, canonical = label or self.wording.word(word), self.vocabulary.canonical
        return (
            label if label.replace(" ", "_").isidentifier() and canonical(label) == canonical(word) else word
        )

    def _to(self) -> Child:
        form, chosen = self.form, self.form.get("to", "")
        options: dict[str, Child] = {to: TARGETS.get(to) for to in self.fitter.choices(form, "to")}
        if form.get("whose", "own") == "own" and chosen != "subject":
            options.pop("subject", None)
        bears_at_once = self.verb.works in ("modifier", "standing") and form["does"] != "stat"
        if bears_at_once and not until_of(form) and self.fitter.is_possible(form | {"to": ""}):
            options[""] = _("whatever is under way")
        elif "" in options:
            del options[""]
            chosen = chosen or ("self" if "self" in options else "")
        return options and self.fields.choice("to", options, value=chosen)

    def _duration(self) -> Child:
        untils = self.fitter.choices(self.form, "until")
        return duration_fields(self.fields, self.wording, untils, self._with_no_duration())

    def _with_no_duration(self) -> str:
        if self.form["does"] == "status":
            return _("as long as the status says")
        if self.verb.works == "deed":
            return _("once, at once")
        is_left = self.form.get("to") or self.form["does"] == "stat"
        return self.wording.duration(0, self.verb.until) if is_left else _("just for this")

    def _sheet(self) -> Child:
        keys, sheet = keys_of(game_of(self.encounter).combatant_type), sheet_of(self.form)
        spelled = {fold(name): name for name in keys}
        given = {spelled.get(fold(name), name): value for name, value in sheet.items()}
        stats = [
            name
            for name, key in keys.items()
            if isinstance(key.kind, Whole | DiceSum) and name not in ENTRANCE_KEYS
        ]
        others = {name: keys[name].label for name in stats if name not in given}

        def box(name: str, value: str) -> Child:
            label = keys[name].label if name in keys else name
            remove = act("set_summoned", *self.place, name, "")
            return tag(
                "li",
                tag(".tf-skill-figure", text_box(label, value, act("set_summoned", *self.place, name))),
                name != "hp" and button("×", remove, aria_label=_("Remove {name}", name=label)),
                data_key=name,
            )

        content = tag(
            "fieldset.tf-prep-keys",
            tag("legend", self.fields.keys["sheet"].label),
            tag("ul.tf-skill-words", (box(*pair) for pair in ({"hp": ""} | given).items())),
            menu(_("Add a stat"), others, act("add_summoned", *self.place)),
        )
        return self.fields.cell("sheet", content)

    def _conditions(self) -> Child:
        if not self.form.get("only_if") and not self.fitter.takes_conditions(self.form):
            return None
        ready = menu(_("Add a condition"), self._ready_conditions(), act("add_condition", *self.place))
        return [self.fields.box("only_if"), tag("div", ready, data_key="ready")]

    def _ready_conditions(self) -> Options:
        vocabulary, word = self.vocabulary, self._typeable
        statuses = [self.wording.source(name) for name in self.fitter.names.statuses]
        states = [*map(word, vocabulary.traits), *(name for name in statuses if is_a_word(vocabulary, name))]
        wounded = f"{{0}}{word('hp')} <= {{0}}{word('max_hp')}/2"
        has_other = self.moment.has_other or self.moment.is_declaring or self.verb.works == "modifier"
        own = [wounded.format(""), *(f"self.{each}" for each in states)]
        others = [
            wounded.format("other."),
            *(f"other.{w}" for w in (*tags_of_combatants(self.encounter), *states)),
        ]
        blows = [word(*pair) for pair in tags_of_blows(self.encounter).items()]
        blows = [f"{word('damage')} > 0"] * ("damage" in self.moment.figures) + blows
        groups = {
            _("The check or damage"): blows * has_other,
            _("The holder"): own,
            _("The opponent"): others * has_other,
        }
        worded = {title: {text: self._worded(text) for text in texts} for title, texts in groups.items()}
        return {title: options for title, options in worded.items() if options}

    def _worded(self, condition: str) -> str:
        try:
            return self.wording.conditions(Conditions.parse(condition, self.vocabulary.canonical))
        except InputError:
            return condition
