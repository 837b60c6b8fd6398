"""The editor of one skill: its form, and beside that how it reads, plays and pays."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import Key, keys_of
from threefronts.rules.effects.effect import UNTIL
from threefronts.rules.effects.skill import USES, CommonSkill
from threefronts.rules.effects.validation import unknown_words
from threefronts.rules.effects.vocabulary import MOST_EFFECTS
from threefronts.rules.language import Catalog, comma
from threefronts.widgets.effects.words import wording_for
from threefronts.widgets.kit.controls import button, chip, fold_out, menu
from threefronts.widgets.kit.markup import Child, join, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.prep import draft
from threefronts.widgets.prep.effect_fields import (
    EffectFields,
    counter_options,
    duration_fields,
    verb_options,
)
from threefronts.widgets.prep.effect_forms import Form
from threefronts.widgets.prep.fields import Fields, row
from threefronts.widgets.prep.own_words import figure_box, figures_used
from threefronts.widgets.prep.pieces import section
from threefronts.widgets.prep.records import skill_effects
from threefronts.widgets.prep.skill_edits import SkillEdits
from threefronts.widgets.prep.skill_forms import Reading
from threefronts.widgets.prep.skill_picker import is_status, mark_box
from threefronts.widgets.prep.skill_trial import Trial

_ = Catalog(__name__)

_MAKERS = {"own_stats": _.later("Make “{word}” a stat"), "counters": _.later("Make “{word}” a counter")}


class SkillEditor(SkillEdits):
    _trial: tuple[tuple[int, int | None], Trial | str] | None = None
    """By skill and stand-in. In place of a trial, why there is none."""
    _drawn: tuple[object, list[Child]] | None = None
    """The form is not drawn afresh for each slice of a trial."""

    def encounter_changed(self) -> None:
        super().encounter_changed()
        self._trial = self._drawn = None

    @property
    def trial(self) -> Trial | str:
        if (index := self.editing) is None:
            return ""
        if not self._trial or self._trial[0] != (index, self.selected):
            self._trial = (index, self.selected), self._new_trial(index)
        return self._trial[1]

    def _new_trial(self, index: int) -> Trial | str:
        skill = self.encounter.own_skills[index]
        if isinstance(skill, CommonSkill) and not skill.effects and "effects" not in self.form(index):
            if is_status(skill):
                return _("With no effects, it is a mark for conditions to ask about.")
            if skill.all_effects:
                told = " ".join(wording_for(self.encounter).sentences(skill))
                return _("Until it has an effect or a text, this game reads it so: {sentence}", sentence=told)
            return _("With no effects, using it only spends its price, and the GM applies the result.")
        if self.fault:
            return _("Figures appear here once the encounter can be fought.")
        if not self.players:
            return _("Figures appear here once you have said who the players are.")
        try:
            return Trial(self.encounter, skill, self.selected or 0, self.tactics)
        except InputError as error:
            return str(error)

    @property
    def is_trying(self) -> bool:
        return isinstance(self.trial, Trial) and not self.trial.done

    def advance_trial(self) -> None:
        if isinstance(trial := self.trial, Trial) and self._trial:
            try:
                trial.advance()
            except InputError as error:
                self._trial = self._trial[0], str(error)

    @action
    def another_example(self) -> None:
        if isinstance(self.trial, Trial):
            self.trial.find_another()

    @action
    def try_longer(self) -> None:
        if isinstance(self.trial, Trial):
            self.trial.play_more()

    def pattern_buttons(self, over: int | None = None) -> Child:
        """With `over`, they fill in that skill."""
        offered = {
            name: pattern.label
            for name, pattern in self.patterns.items()
            if over is None or (pattern.effect and not pattern.keys.get("is_status"))
        }
        tiles = (
            tag(
                "li", tag("button.tf-accent", label, type="button", data_act=act("start_pattern", name, over))
            )
            for name, label in offered.items()
        )
        title = _("Or start from a pattern")
        return tag(
            ".tf-field",
            tag("span.tf-label", title, aria_hidden=True),
            tag("ul.tf-prep-library.tf-skill-patterns", tiles, aria_label=title, data_arrows=True),
            data_key="patterns",
        )

    def render_editor(self, index: int) -> Child:
        looks = index, self.open_effect, self.spelling, self.focus, self.selected, self._came_from
        if not self._drawn or self._drawn[0] != looks:
            reading = Reading(self.encounter, index, self.form(index))
            parts = self._bar(index), self._as_told(index, reading), self._form(index, reading)
            self._drawn = looks, list(map(join, parts))
        bar, card, form = self._drawn[1]
        return tag(
            ".tf-skill-editor",
            bar,
            card,
            tag(".tf-skill-form.tf-prep-inspector", form),
            tag(".tf-skill-trial.tf-stack", self._tried(index)),
            data_key=f"skill-{index}",
            data_about=len(self.encounter.own_skills),
        )

    def _bar(self, index: int) -> Child:
        name = self.encounter.own_skills[index].name
        back = _("Back to {name}", name=self._came_from) if self._came_from else _("Back to the encounter")
        return tag(
            ".tf-skill-bar.tf-prep-buttons",
            button(
                [tag("span", "←", aria_hidden=True), back],
                act("close_skill"),
                data_focus=not (self.spelling or self.focus),
            ),
            button(_("Duplicate"), act("new_skill", name)),
            button(_("Delete"), act("remove_skill", index)),
            data_reveal=index,
        )

    def _as_told(self, index: int, reading: Reading) -> Child:
        skill = reading.skill
        if isinstance(skill, CommonSkill):
            is_blank = not reading.form.get("effects")
            wording = wording_for(reading.encounter)
            told = [wording.price(skill)] if is_blank and not skill.is_status else wording.sentences(skill)
            lines = [
                skill.text and tag("p.tf-skill-text", skill.text),
                [tag("p", each) for each in told if each],
            ]
            if is_blank and not skill.text:
                lines.append(tag("p.tf-hint", _("As you give it effects, it is told here in sentences.")))
            words = [chip(wording.tag(word)) for word in skill.tags]
        else:
            lines, words = [tag("p", skill_effects(reading.encounter, skill))], []
        unfinished = not reading.is_whole and tag(
            ".tf-prep-notice",
            tag("p.tf-caveat", _("What you typed is kept, and counts once it is put right.")),
            button(_("Discard it"), act("abandon_form", index)),
        )
        title = tag("h2", skill.name, " ", is_status(skill) and chip(_("Status"), "warn"), words)
        return tag(".tf-skill-card", title, tag("div", lines, role="status"), unfinished)

    def _tried(self, index: int) -> Child:
        if not isinstance(trial := self.trial, Trial):
            return tag("p.tf-hint", trial)
        skill = self.encounter.own_skills[index]
        supposed = not (is_status(skill) or draft.holders(self.encounter, skill)) and tag(
            "p.tf-verdict.tf-plain",
            _("Nobody has it yet, so it is tried on {name}.", name=self.encounter[self.selected or 0].name),
        )
        return [supposed, trial.render_worth(self.caveat()), trial.render_example()]

    def _problems(self, index: int, reading: Reading, number: int | None) -> dict[str, Child]:
        """A word that nobody has comes with a way to give it to them."""
        found: dict[str, Child] = {key: told for (at, key), told in reading.problems.items() if at == number}
        if isinstance(reading.skill, CommonSkill) and self.encounter.combatants:
            unknown = [
                word for word, key in figures_used(reading.encounter, reading.skill).items() if not key
            ]
            for key, told in found.items():
                kinds = {"paid_in": ["counters"], "what": ["own_stats"]}.get(key, _MAKERS)
                makers = [
                    button(_MAKERS[kind](word=word), act("make_figure", index, kind, word))
                    for word in unknown
                    for kind in kinds
                    if word in str(told)
                ][: len(kinds)]
                found[key] = [told, makers and tag(".tf-prep-buttons", makers)]
        return found

    def _fields(
        self,
        form: Form,
        keys: Mapping[str, Key],
        problems: dict[str, Child],
        sets: Callable[[str], str],
        number: int | None,
    ) -> Fields:
        spelling, focus = (at[1] if at and at[0] == number else "" for at in (self.spelling, self.focus))
        return Fields(form, keys, problems, sets, spelling, "" if self.spelling else focus)

    def _form(self, index: int, reading: Reading) -> Child:
        skill, keys = reading.skill, keys_of(type(reading.skill))
        problems, sets = self._problems(index, reading, None), partial(act, "set_skill_key", index)
        fields = self._fields(reading.form, keys, problems, sets, None)
        if not isinstance(skill, CommonSkill):
            return [row(*map(fields.box, keys)), fields.rest(), self._holders(index)]
        head = [row(fields.box("name")), row(fields.box("text", _("Text, in your own words")))]
        terms = self._duration(fields) if skill.is_status else self._price(index, fields, skill)
        game_keys = [
            name for name in keys if name not in (*keys_of(CommonSkill), *skill.short_keys, "effects")
        ]
        rare = ["tags", *([] if skill.is_status else [*game_keys, "at_once"]), "credit"]
        rare += [name for name in keys if name in problems and name not in (*rare, "effects")]
        is_wrong = not problems.keys().isdisjoint(rare)
        more = fold_out(_("Tags and more"), row(*map(fields.box, rare)), open=is_wrong)
        return [
            head,
            self._effects(index, reading, fields.rest()),
            terms,
            self._givers(skill) if skill.is_status else self._holders(index),
            # A new element, so that it opens.
            tag("div", more, data_key=f"more-{is_wrong}" if is_wrong else "more"),
            tag("div", button(_("Done"), act("close_skill"), primary=True), data_key="done"),
        ]

    def _effects(self, index: int, reading: Reading, problems: Child) -> Child:
        count, fitter = len(reading.effects), self.fitter(index)
        cards = [self._effect_card(index, reading, number) for number in range(count)]
        verbs, prompt = verb_options(fitter), _("Choose what it does…")
        has_focus = self.focus == (None, "effects") and not self.spelling
        adder = menu(_("Add an effect"), verbs, act("add_effect", index), prompt, data_focus=has_focus)
        is_blank = not (count or reading.skill.is_status or reading.skill.text)
        return section(
            _("Effects"),
            cards and tag("ol.tf-skill-effects", cards, data_about=count, data_key="effects"),
            tag("div", problems, data_key="problems"),
            count < MOST_EFFECTS and tag("div", adder, data_key="add"),
            is_blank and self.pattern_buttons(index),
        )

    def _effect_card(self, index: int, reading: Reading, number: int) -> Child:
        form, effect = reading.form["effects"][number], reading.effects[number]
        wording, problems = wording_for(reading.encounter), self._problems(index, reading, number)
        is_open, is_wrong = number == self.open_effect, bool(problems)
        head = tag(
            "button.tf-skill-sentence",
            tag("span", wording.sentence(effect) if effect else wording.vocabulary.verbs[form["does"]].label),
            is_wrong and chip(_("Unfinished"), "bad"),
            type="button",
            aria_expanded=is_open,
            data_act=act("show_effect", number),
        )
        body: Child = None
        if is_open:
            sets = partial(act, "set_effect_key", index, number)
            fields = self._fields(form, wording.vocabulary.keys, problems, sets, number)
            typed = " ".join(str(form.get(key, "")) for key in ("what", "only_if"))
            words = dict.fromkeys(unknown_words(reading.encounter, reading.skill))
            unknown = comma().join(word for word in words if word in typed)
            body = tag(
                ".tf-stack",
                EffectFields(fields, self.fitter(index), wording, (index, number)).render(),
                unknown and tag("p.tf-prep-caveat", _("Nothing here is “{words}” yet.", words=unknown)),
                tag(
                    ".tf-prep-buttons",
                    number > 0 and button(_("Move up"), act("raise_effect", index, number)),
                    button(_("Remove this effect"), act("remove_effect", index, number)),
                ),
            )
        return tag(
            "li", head, body, class_="tf-bad" if is_wrong else "tf-accent", data_key=f"effect-{number}"
        )

    def _price(self, index: int, fields: Fields, skill: CommonSkill) -> Child:
        wording, names, given = wording_for(self.encounter), self.fitter(index).names, fields.form
        usual = wording.vocabulary.currency
        counters = {name: label for name, label in counter_options(names, wording).items() if name != usual}
        currencies = {"": wording.word(usual) if usual else _("Not tracked"), "hp": _("HP"), **counters}
        paid_in = "hp" if skill.currency == "hp" else names.counters.get(skill.currency, skill.paid_in)
        use = "optional" if skill.is_optional else "automatic"
        has_price = skill.cost or skill.uses
        is_triggered = any(effect.when != "always" for effect in skill.effects) and not skill.is_declared
        is_never_paid = has_price and skill.effects and all(e.when == "always" for e in skill.effects)
        return section(
            _("Price"),
            row(fields.box("uses"), bool(skill.uses or "per" in given) and fields.box("per")),
            row(
                fields.box("cost"),
                bool(skill.cost or skill.paid_in)
                and fields.word("paid_in", currencies, None, "" if paid_in == usual else paid_in),
            ),
            row((is_triggered or "use" in given) and fields.choice("use", USES, value=use)),
            bool(is_never_paid) and tag("p.tf-prep-caveat", _("What always applies is never paid for.")),
        )

    def _duration(self, fields: Fields) -> Child:
        wording = wording_for(self.encounter)
        return section(
            _("Duration"),
            row(duration_fields(fields, wording, ("", *UNTIL), wording.duration(0, ""))),
            hint=_("Unless the effect that gives it has a duration of its own."),
        )

    def _holders(self, index: int) -> Child:
        encounter, skill = self.encounter, self.encounter.own_skills[index]
        holders = draft.holders(encounter, skill)
        figures = figures_used(encounter, skill) if isinstance(skill, CommonSkill) else {}
        rows = [
            tag(
                "li",
                tag("p", self.name_chip(encounter[who])),
                mark_box(encounter, who, listed),
                (figure_box(encounter, who, key, word) for word, key in figures.items() if key),
                button(
                    "×",
                    act("take_skill", who, listed),
                    aria_label=_("Take it from {name}", name=encounter[who].name),
                ),
                data_key=encounter[who].name,
            )
            for who, listed in holders.items()
        ]
        others = {who: one.name for who, one in enumerate(encounter.combatants) if who not in holders}
        giver = menu(_("Give it to"), others, act("give_to", skill.name))
        return section(
            _("Who has it"),
            rows and tag("ul.tf-prep-list.tf-skill-held", rows, data_key="holders"),
            others and tag("div", giver, data_key="give"),
        )

    def _givers(self, status: CommonSkill) -> Child:
        givers = [
            button(skill.name, act("open_skill", index))
            for index, skill in enumerate(self.encounter.own_skills)
            if any((effect.does, effect.what) == ("status", status.name) for effect in skill.all_effects)
        ]
        none = _("No skill gives it yet. Add the effect “Give a status” to one, or set it during a fight.")
        return section(_("Given by"), tag(".tf-prep-buttons", givers) if givers else tag("p.tf-hint", none))
