"""Build: the board, and beside it one combatant, the library, the skills or the rulings."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.kinds import Names
from threefronts.rules.language import Catalog, Phrase
from threefronts.widgets.kit.controls import button, chip, key_box, segmented, select
from threefronts.widgets.kit.markup import Child, rich, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.prep import draft
from threefronts.widgets.prep.bench import Bench, index_in
from threefronts.widgets.prep.pieces import empty, halves, section
from threefronts.widgets.prep.records import labeled_value, record_editor, skill_effects, skill_names
from threefronts.widgets.rulebook import page_href

_ = Catalog(__name__)

_PANES = {
    "combatant": _.later("Combatant"),
    "library": _.later("Library"),
    "skills": _.later("Skills"),
    "rulings": _.later("Rulings"),
}


class Build(Bench):
    pane = "combatant"
    _selected = 0
    _open_skill: int | None = None

    def encounter_opened(self) -> None:
        super().encounter_opened()
        self._selected, self._open_skill = 0, None
        self.pane = "library" if self.library and not self.encounter.combatants else "combatant"

    @property
    def selected(self) -> int | None:
        size = len(self.encounter.combatants)
        return min(self._selected, size - 1) if size else None

    @property
    def _panes(self) -> dict[str, Phrase]:
        """Those that have something to show."""
        contents = {
            "library": self.library,
            "skills": self._skill_labels(),
            "rulings": keys_of(self.game.rulings_type),
        }
        return {pane: label for pane, label in _PANES.items() if contents.get(pane, True)}

    @action
    def show_pane(self, pane: str) -> None:
        self.pane = pane if pane in self._panes else self.pane

    @action
    def select(self, who: int) -> None:
        self._selected, self.pane = index_in(self.encounter.combatants, who), "combatant"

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
        combatant = on_shelf[index_in(on_shelf, index)]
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
    def give_skill(self, who: int, name: str) -> None:
        held = self.encounter.combatants[index_in(self.encounter.combatants, who)].skills
        self.set_key(who, "skills", [*held, name])

    @action
    def take_skill(self, who: int, name: str) -> None:
        held = self.encounter.combatants[index_in(self.encounter.combatants, who)].skills
        at = held.index(name) if name in held else len(held)
        self.set_key(who, "skills", [*held[:at], *held[at + 1 :]])

    @action
    def new_skill(self, like: str) -> None:
        model, label = self.encounter.skill(like), self.encounter.skill_label(like)
        self.edit(draft.with_skill_like(self.encounter, model, label))
        self._open_skill = len(self.encounter.own_skills) - 1

    @action
    def open_skill(self, index: int) -> None:
        self._open_skill = None if index == self._open_skill else index_in(self.encounter.own_skills, index)

    @action
    def set_skill_key(self, index: int, key: str, value: object) -> None:
        self.edit(
            draft.with_skill_value(self.encounter, index_in(self.encounter.own_skills, index), key, value)
        )

    @action
    def remove_skill(self, index: int) -> None:
        self.edit(draft.without_skill(self.encounter, index_in(self.encounter.own_skills, index)))
        self._open_skill = None

    @action
    def fix_ruling(self, name: str, value: object) -> None:
        self.edit(self.encounter.with_rulings(**{name: value}))

    @action
    def follow_sheet(self) -> None:
        self.edit(replace(self.encounter, fixed_rulings=frozenset()))

    def render_build(self) -> Child:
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
            self.encounter.combatants
            and tag(
                "p.tf-hint", _("Pick someone to edit them. To move them, drag them or pick a free place.")
            ),
            self.players_picker(),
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
                record_editor(combatant, sets, leave_out={"skills", "notes"}),
                self._skill_labels() and self._held_skills(who),
                record_editor(combatant, sets, leave_out=keys_of(combatant.__class__).keys() - {"notes"}),
                data_key=f"combatant-{who}",
                # Removing someone gives their number to the next.
                data_about=len(names),
            ),
        ]

    def _held_skills(self, who: int) -> Child:
        encounter, held = self.encounter, self.encounter.skills[who]
        rows = [
            tag(
                "li",
                self._skill_line(name),
                button(
                    "×",
                    act("take_skill", who, name),
                    aria_label=_("Remove {name}", name=encounter.skill_label(name)),
                ),
                data_key=name,
            )
            for name in encounter.combatants[who].skills
        ]
        kind = keys_of(self.game.combatant_type)["skills"].kind
        repeats = isinstance(kind, Names) and kind.repeats
        others = {
            name: label
            for name, label in self._skill_labels().items()
            if repeats or encounter.skill(name) not in held
        }
        return tag(
            "fieldset.tf-prep-keys",
            tag("legend", _("Skills")),
            rows and tag("ul.tf-prep-list", rows, data_key="held"),
            select(_("Add a skill"), "", {"": "—", **others}, act("give_skill", who)),
        )

    def _skill_labels(self) -> dict[str, str]:
        skills = (*self.encounter.own_skills, *self.encounter.built_in_skills)
        return {skill.name: self.encounter.skill_label(skill.name) for skill in skills}

    def _skill_line(self, name: str) -> Child:
        effects = skill_effects(self.encounter, self.encounter.skill(name))
        return tag("p", tag("b", self.encounter.skill_label(name)), tag("span.tf-hint", effects))

    def _library_pane(self) -> Child:
        titles = {"opponent": _("Sample opponents"), "character": _("Sample characters")}
        return [
            section(
                titles[shelf], tag("ul.tf-prep-library", (self._entry(shelf, i) for i in range(len(entries))))
            )
            for shelf, entries in self.library.items()
        ]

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
        own = [self._own_skill(index) for index in range(len(self.encounter.own_skills))]
        hint = _("They are saved with the encounter. Give them to combatants like any other skill.")
        return section(
            _("This encounter's own skills"),
            own and tag("ul.tf-prep-list", own, data_key="own", data_about=len(own)),
            select(
                _("Make a new skill from a copy of"), "", {"": "—", **self._skill_labels()}, act("new_skill")
            ),
            hint=hint,
        )

    def _own_skill(self, index: int) -> Child:
        skill, is_open = self.encounter.own_skills[index], index == self._open_skill
        return tag(
            "li",
            self._skill_line(skill.name),
            button(
                _("Edit"),
                act("open_skill", index),
                aria_expanded=is_open,
                aria_label=_("Edit {name}", name=skill.name),
            ),
            button("×", act("remove_skill", index), aria_label=_("Remove {name}", name=skill.name)),
            is_open and tag(".tf-stack", record_editor(skill, lambda key: act("set_skill_key", index, key))),
            data_key=f"skill-{index}",
        )

    def _rulings_pane(self) -> Child:
        rulings, fixed = self.encounter.rulings, self.encounter.fixed_rulings
        rows = (
            tag(
                "li",
                key_box(key.label, key.kind, getattr(rulings, name), act("fix_ruling", name)),
                chip(_("This encounter"), "accent") if name in fixed else chip(_("Your sheet")),
            )
            for name, key in keys_of(self.game.rulings_type).items()
        )
        sheet = tag("a", _("your rulings sheet"), href=page_href(self.game_id, "rulings"))
        return section(
            _("Rulings in force"),
            tag("ul.tf-prep-list.tf-prep-rulings", rows),
            tag("div", button(_("Follow my sheet in everything"), act("follow_sheet"), disabled=not fixed)),
            hint=rich(_("The encounter follows {sheet}, except where it sets its own."), sheet=sheet),
        )
