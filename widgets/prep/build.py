"""Build: the board, and beside it one combatant, the library, the skills or the rulings."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from threefronts.rules.core.common_keys import ENTRANCE_KEYS
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import changed, keys_of
from threefronts.rules.core.kinds import Names
from threefronts.rules.core.skill_names import without_mark
from threefronts.rules.language import Catalog, Phrase
from threefronts.widgets.kit.controls import button, chip, fold_out, key_box, segmented, select
from threefronts.widgets.kit.markup import Child, rich, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.prep import draft
from threefronts.widgets.prep.bench import index_in
from threefronts.widgets.prep.goal import entrance_editor, entrances, goal_editor
from threefronts.widgets.prep.own_words import own_words_editor
from threefronts.widgets.prep.pieces import empty, halves, section
from threefronts.widgets.prep.records import (
    OWN_WORD_KEYS,
    labeled_value,
    record_editor,
    skill_gist,
    skill_names,
)
from threefronts.widgets.prep.skill_editor import SkillEditor
from threefronts.widgets.prep.skill_picker import families, is_held, is_status, mark_box, picker, rank_box
from threefronts.widgets.rulebook import page_href

_ = Catalog(__name__)

_PANES = {
    "combatant": _.later("Combatant"),
    "library": _.later("Library"),
    "skills": _.later("Skills"),
    "rulings": _.later("Rulings"),
}
_BLANKS = {
    "opponent": (_.later("A blank opponent"), _.later("New opponent")),
    "character": (_.later("A blank hero"), _.later("New hero")),
}


class Build(SkillEditor):
    pane = "combatant"
    _query: str | None = None
    """What the pane's picker of skills is searched for, while it is open."""

    def encounter_opened(self) -> None:
        super().encounter_opened()
        self.pane = "library" if self.library and not self.encounter.combatants else "combatant"

    def close_editor(self) -> None:
        super().close_editor()
        self._query = None

    @property
    def _panes(self) -> dict[str, Phrase]:
        """Those that have something to show."""
        contents = {
            "library": self.library,
            "skills": self.has_effects or families(self.encounter),
            "rulings": keys_of(self.game.rulings_type),
        }
        return {pane: label for pane, label in _PANES.items() if contents.get(pane, True)}

    @action
    def show_pane(self, pane: str) -> None:
        self.pane = pane if pane in self._panes else self.pane
        self.close_editor()

    @action
    def select(self, who: int) -> None:
        self._selected, self.pane = index_in(self.encounter.combatants, who), "combatant"
        self.close_editor()

    @action
    def place(self, keys: dict[str, object], who: int | None = None) -> None:
        self._selected = index_in(self.encounter.combatants, self.selected if who is None else who)
        self.edit(self.encounter.with_combatant(self._selected, **keys))

    @action
    def set_key(self, who: int, key: str, value: object) -> None:
        self.edit(draft.with_value(self.encounter, index_in(self.encounter.combatants, who), key, value))

    @action
    def add(self, shelf: str, index: int) -> None:
        on_shelf = self.library.get(shelf, [])
        self._add_as(shelf, on_shelf[index_in(on_shelf, index)])

    @action
    def add_blank(self, shelf: str) -> None:
        if shelf in self.library:
            self._add_as(shelf, draft.blank_like(self.library[shelf][0], _BLANKS[shelf][1]()))
            self.pane = "combatant"

    def _add_as(self, shelf: str, combatant: Any) -> None:
        if shelf == "opponent":
            self._add(draft.opposed_to(self.encounter, self.players, combatant))
        elif self.party:
            self._add(draft.beside(self.encounter, self.party[0], combatant))
        else:
            # It founds the players' group, unless its group is here already and could be anyone's.
            group = draft.group_of(self.encounter, combatant)
            self._add(combatant, "" if group in self.encounter.groups else group)

    @action
    def duplicate(self, who: int) -> None:
        self._add(self.encounter.combatants[index_in(self.encounter.combatants, who)])

    def _add(self, combatant: Any, players: str = "") -> None:
        added = draft.with_another(self.encounter, combatant)
        self.edit(added.with_players(players) if players else added)
        self._selected = len(self.encounter.combatants) - 1
        self.notice = _("{name} joins the encounter.", name=self.encounter.combatants[-1].name)

    @action
    def remove(self, who: int) -> None:
        self.edit(draft.without(self.encounter, index_in(self.encounter.combatants, who)))

    @action
    def pick_skill(self, is_picking: bool) -> None:
        self._query = "" if is_picking else None

    @action
    def search_skills(self, query: str) -> None:
        if self._query is not None:
            self._query = str(query)[:200]

    @action
    def add_word(self, who: int, key: str, typed: dict[str, str]) -> None:
        combatant = self.encounter.combatants[index_in(self.encounter.combatants, who)]
        if key not in OWN_WORD_KEYS or not (word := str(typed.get("word", "")).strip()):
            raise InputError(_("“{label}” cannot be left blank.", label=_("Name")))
        if isinstance(held := getattr(combatant, key), tuple):
            self.set_key(who, key, [*held, *Names().read(word)])
        else:
            self.set_figure(who, key, word, typed.get("number") or 1)

    @action
    def drop_word(self, who: int, key: str, word: str) -> None:
        held = getattr(self.encounter.combatants[index_in(self.encounter.combatants, who)], key, None)
        if isinstance(held, tuple):
            self.set_key(who, key, [each for each in held if each != word])

    @action
    def hold_out(self, cycles: object) -> None:
        self.edit(replace(self.encounter, goal=changed(self.encounter.goal, hold_out=cycles)))

    @action
    def name_in_goal(self, part: str, name: str) -> None:
        goal = self.encounter.goal
        if name and part in ("defeat", "protect"):
            named = [*getattr(goal, part), self.encounter[name].name]
            self.edit(replace(self.encounter, goal=changed(goal, **{part: named})))

    @action
    def unname(self, name: str) -> None:
        self.edit(
            replace(self.encounter, goal=self.encounter.goal.renamed(lambda one: "" if one == name else one))
        )

    @action
    def fix_ruling(self, name: str, value: object) -> None:
        self.edit(self.encounter.with_rulings(**{name: value}))

    @action
    def follow_sheet(self) -> None:
        self.edit(replace(self.encounter, fixed_rulings=frozenset()))

    def render_build(self) -> Child:
        if self.editing is not None:
            return self.render_editor(self.editing)
        panes = {
            "combatant": self._combatant_pane,
            "library": self._library_pane,
            "skills": self._skills_pane,
            "rulings": self._rulings_pane,
        }
        template = tag(
            "button.tf-prep-link", _("the template"), type="button", data_act=act("download_template")
        )
        sheet_hint = _(
            "Is your party in a spreadsheet? Load it as CSV or xlsx, with the columns of {template}."
        )
        board = [
            tag("p.tf-hint", rich(sheet_hint, template=template)),
            self.guide.placement(self.encounter, self.selected),
            entrances(self.encounter),
            self.encounter.combatants
            and tag(
                "p.tf-hint", _("Pick someone to edit them. To move them, drag them or pick a free place.")
            ),
            self.players_picker(),
            bool(self.party) and goal_editor(self.encounter, self.players),
            tag(
                ".tf-prep-buttons",
                self.library and button(_("Add from the library"), act("show_pane", "library")),
                button(_("How will it go?"), act("show_step", "simulate"), disabled=self.fault is not None),
            ),
        ]
        pane = self.pane if self.pane in self._panes else "combatant"
        inspector = tag(
            ".tf-prep-inspector",
            len(self._panes) > 1 and segmented(_("What to edit"), pane, self._panes, act("show_pane")),
            tag(".tf-stack", panes[pane](), data_key=pane),
        )
        return halves(tag(".tf-prep-board.tf-stack", board), inspector)

    def _combatant_pane(self) -> Child:
        if (who := self.selected) is None:
            return empty(_("Nobody is here yet."))
        combatant = self.encounter.combatants[who]
        sets = partial(act, "set_key", who)
        own_words = OWN_WORD_KEYS if self.has_effects else ()
        names = {index: one.name for index, one in enumerate(self.encounter.combatants)}
        return [
            tag(
                ".tf-prep-chooser",
                select(_("Editing"), who, names, act("select")),
                button(_("Duplicate"), act("duplicate", who)),
                button(_("Remove"), act("remove", who), data_about=len(names)),
            ),
            tag(
                ".tf-stack",
                record_editor(combatant, sets, leave_out={"skills", "notes", *own_words, *ENTRANCE_KEYS}),
                "skills" in self._panes and self._held_skills(who),
                own_words and own_words_editor(self.encounter, who),
                tag("div", entrance_editor(combatant, sets), data_key="entrance"),
                record_editor(combatant, sets, leave_out=keys_of(combatant.__class__).keys() - {"notes"}),
                data_key=f"combatant-{who}",
                # Removing someone gives their number to the next.
                data_about=len(names),
            ),
        ]

    def _held_skills(self, who: int) -> Child:
        encounter, held = self.encounter, self.encounter.skills[who]
        kind = keys_of(self.game.combatant_type)["skills"].kind
        repeats = isinstance(kind, Names) and kind.repeats
        rows = [self._held_skill(who, *pair) for pair in enumerate(encounter.combatants[who].skills)]
        adders: Child = tag(
            ".tf-prep-buttons",
            button(_("Add a skill"), act("pick_skill", True), data_focus=True),
            self.has_effects and button(_("Make a new skill"), act("blank_skill", who)),
            data_key="adders",
        )
        if self._query is not None:
            adders = picker(
                encounter,
                self._query,
                partial(act, "give_skill", who),
                lambda skill: is_status(skill) or (not repeats and is_held(skill, held)),
            )
        return tag(
            "fieldset.tf-prep-keys",
            tag("legend", _("Skills")),
            rows and tag("ul.tf-prep-list.tf-skill-held", rows, data_key="held", data_about=len(rows)),
            adders,
            data_reveal=self.has_just_closed and "back",
        )

    def _held_skill(self, who: int, place: int, name: str) -> Child:
        encounter = self.encounter
        label, index = encounter.skill_label(name), self.index_of(without_mark(encounter.skill(name))[0])
        return tag(
            "li",
            self._skill_line(name),
            rank_box(encounter, who, name),
            mark_box(encounter, who, name),
            index is not None and self._edit_button(index),
            button("×", act("take_skill", who, name), aria_label=_("Remove {name}", name=label)),
            data_key=f"held-{place}",
        )

    def _edit_button(self, index: int) -> Child:
        label = _("Edit {name}", name=self.encounter.own_skills[index].name)
        return button(_("Edit"), act("open_skill", index), aria_label=label)

    def _skill_line(self, name: str) -> Child:
        skill = self.encounter.skill(name)
        chips = [
            is_status(skill) and chip(_("Status"), "warn"),
            without_mark(skill)[0] in self.unfinished and chip(_("Unfinished"), "bad"),
        ]
        title = tag("span.tf-skill-name", tag("b", self.encounter.skill_label(name)), chips)
        stem = self.encounter.skill(without_mark(skill)[0])
        return [title, tag("p.tf-hint", skill_gist(self.encounter, stem))]

    def _library_pane(self) -> Child:
        titles = {"opponent": _("Sample opponents"), "character": _("Sample characters")}
        blanks = (button(_BLANKS[shelf][0], act("add_blank", shelf)) for shelf in reversed(self.library))
        shelves = (
            section(
                titles[shelf], tag("ul.tf-prep-library", (self._entry(shelf, i) for i in range(len(entries))))
            )
            for shelf, entries in self.library.items()
        )
        return [tag(".tf-prep-buttons", blanks), shelves]

    def _entry(self, shelf: str, index: int) -> Child:
        combatant = self.library[shelf][index]
        levers = (
            labeled_value(combatant, key) for key in self.game.levers.values() if getattr(combatant, key)
        )
        facts = filter(
            None, [_("{hp} HP", hp=combatant.max_hp), *levers, skill_names(self.encounter, combatant)]
        )
        return tag(
            "li",
            tag(
                "button",
                tag(
                    "b",
                    tag("span.tf-unseen", _("Add {name}", name=combatant.name)),
                    tag("span", combatant.name, aria_hidden=True),
                ),
                tag("span.tf-hint", " · ".join(facts)),
                type="button",
                class_="tf-party" if shelf == "character" else "tf-enemy",
                data_act=act("add", shelf, index),
            ),
        )

    def _skills_pane(self) -> Child:
        own = [
            tag("li", self._skill_line(skill.name), self._edit_button(index), data_key=skill.name)
            for index, skill in enumerate(self.encounter.own_skills)
        ]
        starters: Child = tag(
            ".tf-prep-buttons",
            self.has_effects and button(_("A blank skill"), act("blank_skill")),
            families(self.encounter)
            and button(_("A copy of another"), act("pick_skill", True), data_focus=True),
            data_key="starters",
        )
        if self._query is not None:
            starters = picker(self.encounter, self._query, partial(act, "new_skill"), lambda skill: False)
        hint = _("They are saved with the encounter. Give them to combatants like any other skill.")
        return [
            own
            and section(
                _("This encounter's own skills"),
                tag("ul.tf-prep-list.tf-skill-held", own, data_reveal=self.has_just_closed and "back"),
                hint=hint,
            ),
            section(_("Make a new skill"), starters, self.has_effects and self.pattern_buttons()),
        ]

    def _rulings_pane(self) -> Child:
        rulings, fixed = self.encounter.rulings, self.encounter.fixed_rulings
        keys, formulas = keys_of(self.game.rulings_type), self.game.ruled_formulas(rulings)
        unset = [name for name in formulas if getattr(rulings, name) == keys[name].default]

        def row(name: str) -> Child:
            key, value = keys[name], None if name in unset else getattr(rulings, name)
            return tag(
                "li",
                key_box(key.label, key.kind, value, act("fix_ruling", name)),
                chip(_("This encounter"), "accent") if name in fixed else chip(_("Your sheet")),
            )

        def rows(names: Iterable[str]) -> Child:
            return tag("ul.tf-prep-list.tf-prep-rulings", map(row, names))

        sheet = tag("a", _("your rulings sheet"), href=page_href(self.game_id, "rulings"))
        return section(
            _("Rulings in force"),
            rows(name for name in keys if name not in formulas),
            bool(formulas)
            and fold_out(_("Your own formulas"), rows(formulas), open=len(unset) < len(formulas)),
            tag("div", button(_("Follow my sheet in everything"), act("follow_sheet"), disabled=not fixed)),
            hint=rich(_("The encounter follows {sheet}, except where it sets its own."), sheet=sheet),
        )
