"""What the GM can do to an encounter's own skills, and to who holds which."""

from __future__ import annotations

from typing import Any

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.kinds import Text, fold
from threefronts.rules.effects.patterns import Pattern, patterns_for
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.validation import Names
from threefronts.rules.effects.vocabulary import MOST_EFFECTS
from threefronts.rules.language import Catalog
from threefronts.widgets.effects.words import wording_for
from threefronts.widgets.kit.panel import action
from threefronts.widgets.prep import draft
from threefronts.widgets.prep.bench import index_in
from threefronts.widgets.prep.effect_forms import Fitter, Form, filled, until_of, usual_sheet, with_until
from threefronts.widgets.prep.own_words import with_figure
from threefronts.widgets.prep.renaming import form_of, renamed_in, sheet_of
from threefronts.widgets.prep.simulate import Simulate
from threefronts.widgets.prep.skill_forms import Reading

_ = Catalog(__name__)

_LONGEST_TYPED = 4000
_FITTED = ("does", "when", "whose", "to", "until")


def _typed(value: object) -> object:
    return (
        value[:_LONGEST_TYPED] if isinstance(value, str) else value if isinstance(value, int) else str(value)
    )


class SkillEdits(Simulate):
    _selected = 0
    _opened: tuple[int, str] | None = None
    """The open skill's index and name. Undo may change either."""
    _came_from = ""
    """The skill whose editor led to the open one's."""
    has_just_closed = False
    open_effect: int | None = None
    spelling: tuple[int | None, str] | None = None
    """The effect and key for which a new word has been asked."""
    focus: tuple[int | None, str] | None = None
    """The field that takes a lost focus, with "effects" for adding one. With None it is the way back."""
    _browsed: tuple[tuple[str, Form], Form] | None = None
    """A choice's key and the effect as it left it, and the effect before that key was first touched."""

    @property
    def selected(self) -> int | None:
        size = len(self.encounter.combatants)
        return min(self._selected, size - 1) if size else None

    @property
    def has_effects(self) -> bool:
        return bool(self.game.skill_type and issubclass(self.game.skill_type, CommonSkill))

    @property
    def patterns(self) -> dict[str, Pattern]:
        return patterns_for(wording_for(self.encounter).vocabulary) if self.has_effects else {}

    def index_of(self, name: str) -> int | None:
        return next((n for n, skill in enumerate(self.encounter.own_skills) if skill.name == name), None)

    @property
    def editing(self) -> int | None:
        if not self._opened:
            return None
        index, name = self._opened
        return self.index_of(name) if self.index_of(name) is not None else index

    def encounter_changed(self) -> None:
        super().encounter_changed()
        if (index := self.editing) is not None:
            self._remember_open(index if index < len(self.encounter.own_skills) else None)

    def encounter_opened(self) -> None:
        super().encounter_opened()
        self._selected = 0
        self.close_editor()

    def opened(self) -> None:
        was_open = self.stored.get(self.open_skill_key, "")
        super().opened()
        if (index := self.index_of(was_open)) is not None:
            self.open_skill(index)

    def _remember_open(self, index: int | None) -> None:
        self._opened = None if index is None else (index, self.encounter.own_skills[index].name)
        if (name := self._opened and self._opened[1]) != self.stored.get(self.open_skill_key):
            self.store(self.open_skill_key, name or None)

    def close_editor(self) -> None:
        self._came_from = ""
        self._remember_open(None)

    @action
    def open_skill(self, index: int) -> None:
        index = index_in(self.encounter.own_skills, index)
        self._came_from = self._opened[1] if self._opened and self._opened[0] != index else ""
        self._remember_open(index)
        self.focus = None
        reading = Reading(self.encounter, index, self.form(index))
        wrong = (number for number, _key in reading.problems if number is not None)
        self.open_effect, self.spelling = next(wrong, 0 if len(reading.effects) == 1 else None), None

    @action
    def close_skill(self) -> None:
        back = self.index_of(self._came_from)
        self.close_editor()
        if back is not None:
            self.open_skill(back)
        self.has_just_closed = back is None

    def perform(self, name: str, *arguments: Any) -> None:
        self.has_just_closed = False
        super().perform(name, *arguments)

    def form(self, index: int) -> Form:
        skill = self.encounter.own_skills[index_in(self.encounter.own_skills, index)]
        return self.unfinished.get(skill.name) or form_of(skill)

    def fitter(self, index: int) -> Fitter:
        skill = self.encounter.own_skills[index]
        return Fitter(Names(self.encounter, skill.vocabulary), is_status=skill.is_status)

    @action
    def stop_spelling(self) -> None:
        self.focus, self.spelling = self.spelling or (None, "effects"), None

    def _revise(self, index: int, form: Form, encounter: Any = None) -> None:
        """A form that cannot be read is kept as typed, beside the skill as it last stood."""
        encounter, form = encounter or self.encounter, filled(form)
        self.stop_spelling()
        skill, reading = encounter.own_skills[index], Reading(encounter, index, form)
        others = {name: each for name, each in self.unfinished.items() if name != skill.name}
        if not reading.is_whole:
            self.edit(encounter, unfinished=others | {skill.name: form})
            return
        if (name := reading.skill.name) != skill.name:
            others = {key: renamed_in(each, skill, name) for key, each in others.items()}
        self.edit(reading.encounter, unfinished=others)

    def _begin_with(self, encounter: Any, holder: int | None = None) -> None:
        """Open the encounter's last skill, which is new."""
        if holder is not None:
            encounter = draft.with_held(encounter, holder, "", encounter.own_skills[-1].name)
        self.close_editor()
        self.edit(encounter)
        self.open_skill(len(encounter.own_skills) - 1)

    @action
    def new_skill(self, like: str) -> None:
        model = self.encounter.skill(like)
        form = form_of(model) | {"name": self.encounter.skill_label(like)}
        if isinstance(model, CommonSkill):
            form["text"] = wording_for(self.encounter).text(model)
        self._begin_with(draft.with_new_skill(self.encounter, form))

    @action
    def blank_skill(self, holder: int | None = None) -> None:
        holder = holder if holder is None else index_in(self.encounter.combatants, holder)
        self._begin_with(draft.with_new_skill(self.encounter, {"name": _("New skill")}), holder)

    @action
    def start_pattern(self, name: str, over: int | None = None) -> None:
        """As a new skill, or as what a blank one does."""
        if not (pattern := self.patterns.get(name)):
            raise InputError(_("That one is no longer here."))
        encounter, form = self.encounter, pattern.table()
        form["effects"] = [
            e | {"sheet": usual_sheet(self.game_id)} if "sheet" in e else e for e in form["effects"]
        ]
        if pattern.status:
            encounter = draft.with_new_skill(encounter, pattern.status.table())
            form["effects"][0]["what"] = encounter.own_skills[-1].name
        if over is None:
            self._begin_with(draft.with_new_skill(encounter, form))
        else:
            typed = self.form(over)
            self._revise(
                over, form | typed | {"effects": [*typed.get("effects", ()), *form["effects"]]}, encounter
            )
            self.open_effect = 0

    @action
    def remove_skill(self, index: int) -> None:
        skill = self.encounter.own_skills[index_in(self.encounter.own_skills, index)]
        self.close_editor()
        self.edit(draft.without_skill(self.encounter, index))
        self.notice = _("{name} is deleted. Undo brings it back.", name=skill.name)

    @action
    def abandon_form(self, index: int) -> None:
        skill = self.encounter.own_skills[index_in(self.encounter.own_skills, index)]
        self.edit(self.encounter, unfinished={k: v for k, v in self.unfinished.items() if k != skill.name})

    @action
    def set_skill_key(self, index: int, key: str, value: object) -> None:
        form = self.form(index)
        if key == "effects" or key not in keys_of(type(self.encounter.own_skills[index])):
            raise InputError(_("That one is no longer here."))
        if value is None:
            self.spelling = None, key
        elif key == "until":
            self._revise(index, with_until(form, str(value)))
        else:
            self._revise(index, form | {key: _typed(value)})

    def _effect(self, index: int, number: int) -> Form:
        effects: list[Form] = self.form(index).get("effects", [])
        return effects[index_in(effects, number)]

    def _put_effects(self, index: int, number: int, *effects: Form, encounter: Any = None) -> None:
        form = self.form(index)
        listed = list(form.get("effects", ()))
        listed[number : number + 1] = map(filled, effects)
        self._revise(index, form | {"effects": listed}, encounter)

    @action
    def show_effect(self, number: int) -> None:
        self.open_effect, self.spelling = None if number == self.open_effect else number, None

    @action
    def add_effect(self, index: int, does: str) -> None:
        count = len(self.form(index).get("effects", ()))
        if count >= MOST_EFFECTS:
            raise InputError(_("At most {most} can be listed.", most=MOST_EFFECTS))
        if self.has_effects and does in self.fitter(index).verbs():
            self._put_effects(index, count, self.fitter(index).begun(does) or {})
            self.open_effect = count

    @action
    def remove_effect(self, index: int, number: int) -> None:
        self._effect(index, number)
        self._put_effects(index, number)
        self.open_effect = None

    @action
    def raise_effect(self, index: int, number: int) -> None:
        """Effects of one moment happen in their order."""
        pair = self._effect(index, number), self._effect(index, number - 1)
        form = self.form(index)
        effects = [*form["effects"][: number - 1], *pair, *form["effects"][number + 1 :]]
        self._revise(index, form | {"effects": effects})
        self.open_effect = number - 1

    @action
    def set_effect_key(self, index: int, number: int, key: str, value: object) -> None:
        effect, vocabulary = self._effect(index, number), self.fitter(index).vocabulary
        if key == "sheet" or key not in vocabulary.keys_for(effect["does"]):
            raise InputError(_("That one is no longer here."))
        if value is None:
            self.spelling = number, key
        elif key in _FITTED:
            self._choose(index, number, key, value and str(vocabulary.keys[key].kind.read(value)))
        elif (number, key) == self.spelling and vocabulary.verbs[effect["does"]].what == "status" and value:
            self._name_a_status(index, number, Text().read(value))
        else:
            until = {"until": until_of(effect)} if key == "lasts" else {}
            self._put_effects(index, number, effect | until | {key: _typed(value)})

    def _choose(self, index: int, number: int, key: str, value: Any) -> None:
        """Arrow keys pass through every choice on the way, so each starts from the effect as it first was."""
        effect, fitter = self._effect(index, number), self.fitter(index)
        before = self._browsed[1] if self._browsed and self._browsed[0] == (key, effect) else effect
        if (value or key != "does") and (after := fitter.changed(before, key, value or "")):
            self._put_effects(index, number, after)
            self._browsed = (key, self._effect(index, number)), before

    def _name_a_status(self, index: int, number: int, name: str) -> None:
        encounter, known = self.encounter, self.fitter(index).names.statuses
        if not any(fold(name) in (fold(each), fold(encounter.skill_label(each))) for each in known):
            encounter = draft.with_new_skill(encounter, {"name": name, "is_status": True, "lasts": 2})
            name = encounter.own_skills[-1].name
        self._put_effects(index, number, self._effect(index, number) | {"what": name}, encounter=encounter)

    @action
    def add_condition(self, index: int, number: int, condition: str) -> None:
        effect = self._effect(index, number)
        listed = ", ".join(str(each) for each in (effect.get("only_if"), condition) if each)
        self._put_effects(index, number, effect | {"only_if": _typed(listed)})

    @action
    def set_summoned(self, index: int, number: int, key: str, value: object) -> None:
        effect = self._effect(index, number)
        sheet = sheet_of(effect)
        sheet[next((name for name in sheet if fold(name) == fold(key)), str(key))] = str(
            _typed(value)
        ).strip()
        self._put_effects(index, number, effect | {"sheet": filled(sheet) or ""})

    @action
    def add_summoned(self, index: int, number: int, key: str) -> None:
        if key:
            self.set_summoned(index, number, key, 1)

    @action
    def give_skill(self, who: int, name: str) -> None:
        self.swap_skill(who, "", name)

    @action
    def take_skill(self, who: int, name: str) -> None:
        self.swap_skill(who, name, "")

    @action
    def give_to(self, name: str, who: int | str) -> None:
        if who != "":
            self.give_skill(index_in(self.encounter.combatants, who), name)

    @action
    def swap_skill(self, who: int, held: str, wanted: str) -> None:
        self.edit(draft.with_held(self.encounter, index_in(self.encounter.combatants, who), held, wanted))

    @action
    def set_figure(self, who: int, key: str, name: str, value: object) -> None:
        if self.has_effects and key in ("counters", "own_stats"):
            self.edit(with_figure(self.encounter, index_in(self.encounter.combatants, who), key, name, value))

    @action
    def make_figure(self, index: int, key: str, name: str) -> None:
        """For a skill's holders, or else for whoever is being edited."""
        encounter = self.encounter
        skill = encounter.own_skills[index_in(encounter.own_skills, index)]
        if self.has_effects and key in ("counters", "own_stats"):
            for who in draft.holders(encounter, skill) or [index_in(encounter.combatants, self.selected)]:
                encounter = with_figure(encounter, who, key, name, 3)
            self.edit(encounter)
