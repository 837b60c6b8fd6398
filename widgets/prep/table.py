"""To the table: paper, online tables, files and a link."""

from __future__ import annotations

from collections.abc import Callable

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.kinds import OneOf
from threefronts.rules.files.export import ccfolia_character, export
from threefronts.rules.files.link import write_link
from threefronts.rules.language import Catalog
from threefronts.widgets.kit.controls import button, controls
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.prep import printables
from threefronts.widgets.prep.bench import Bench, index_in
from threefronts.widgets.prep.pieces import section
from threefronts.widgets.prep.printables import Printable

_ = Catalog(__name__)

_PAGES = {
    "summary": (_.later("Rules summary"), _.later("Every rule on one page, under your rulings.")),
    "sheet": (_.later("Encounter sheet"), _.later("Everyone's stats and skills, for the GM.")),
    "aid": (_.later("Play aid"), _.later("To track this fight on.")),
    "handout": (_.later("Players' handout"), _.later("The party's stats, and only the opponents' names.")),
}
_FORMATS = {
    "toml": _.later("Download TOML"),
    "xlsx": _.later("Download xlsx"),
    "csv": _.later("Download CSV"),
    "udonarium": _.later("Download for Udonarium"),
}


class ToTheTable(Bench):
    def encounter_changed(self) -> None:
        super().encounter_changed()
        self._copied: set[int] = set()

    def printable(self, page: str) -> Printable:
        pages: dict[str, Callable[[AnyEncounter], Printable]] = {
            "summary": printables.rules_summary,
            "sheet": printables.encounter_sheet,
            "aid": printables.play_aid,
            "handout": lambda encounter: printables.players_handout(encounter, self.players),
        }
        return pages[OneOf({name: label for name, (label, __) in _PAGES.items()}).read(page)](self.encounter)

    @action
    def print_out(self, page: str) -> None:
        if page == "aid":
            self.game.check_whole(self.encounter)
        if page == "handout":
            self.require_players()
        self.print_page(*self.printable(page))

    @action
    def save_as(self, to: str) -> None:
        if to == "udonarium":
            self.game.check_whole(self.encounter)
        fixed = self.encounter.with_every_ruling_fixed()
        exported = export(fixed if to in ("toml", "xlsx") else self.encounter, OneOf(_FORMATS).read(to))
        self.download(exported.filename, exported.content)
        self.notice = tag("p", " ".join([_("Saved as {file}.", file=exported.filename), *exported.left_out]))

    @action
    def copy_link(self) -> None:
        self.copy_text(f"{self.address}#{write_link(self.encounter.with_every_ruling_fixed())}")
        self.notice = _("Link copied. It holds the whole encounter, the opponents' stats included.")

    @action
    def copy_piece(self, who: int) -> None:
        self.game.check_whole(self.encounter)
        self.copy_text(ccfolia_character(self.encounter, index_in(self.encounter.combatants, who)))
        self._copied.add(who)
        self.notice = _(
            "{name} is on the clipboard. Paste it into a CCFOLIA room.",
            name=self.encounter.combatants[who].name,
        )

    def render_table(self) -> Child:
        is_draft = self.fault is not None
        play_aid = self.guide.play_aid
        titles = {"aid": play_aid(self.encounter)[0]} if play_aid and not is_draft else {}
        papers = (
            self._paper(page, titles.get(page, title), about)
            for page, (title, about) in _PAGES.items()
            if play_aid or page != "aid"
        )
        return [
            section(
                _("Print"),
                tag(".tf-prep-papers", papers),
                controls(self.players_picker()),
                hint=_("Black and white, on A4."),
            ),
            tag(
                ".tf-prep-charts",
                self.game.token and self._online_tables(is_draft),
                section(
                    _("Keep and share"),
                    tag(
                        ".tf-prep-buttons",
                        button(_("Copy a link"), act("copy_link")),
                        (button(_FORMATS[to], act("save_as", to)) for to in ("toml", "xlsx", "csv")),
                    ),
                    hint=_("The link, TOML and xlsx hold everything, rulings too. CSV holds the combatants."),
                ),
            ),
        ]

    def _online_tables(self, is_draft: bool) -> Child:
        pieces = (
            button(
                [self.name_chip(one), who in self._copied and tag("span", "✓", aria_hidden=True)],
                act("copy_piece", who),
                aria_label=_("Copy {name} for CCFOLIA", name=one.name),
                disabled=is_draft,
            )
            for who, one in enumerate(self.encounter.combatants)
        )
        return [
            section(
                _("CCFOLIA"),
                tag(".tf-prep-buttons", pieces),
                hint=_("Copy one piece at a time, with its chat palette."),
            ),
            section(
                _("Udonarium"),
                tag("div", button(_FORMATS["udonarium"], act("save_as", "udonarium"), disabled=is_draft)),
                hint=_("Every piece with its chat palette, in one file to drop on the table."),
            ),
        ]

    def _paper(self, page: str, title: Child, about: Child) -> Child:
        waits = page == "handout" and not self.players
        return tag(
            "button",
            tag("span.tf-prep-thumb", class_=f"tf-prep-thumb-{page}"),
            tag("b", title),
            tag("span.tf-hint", _("First say who the players are.") if waits else about),
            type="button",
            data_act=act("print_out", page),
            disabled=waits or (page == "aid" and self.fault is not None),
        )
