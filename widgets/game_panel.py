"""A widget of one game, which follows the reader's rulings."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, ClassVar

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import changed, keys_of, read_record
from threefronts.rules.core.registry import game_by_id
from threefronts.rules.language import Catalog
from threefronts.widgets.edition import EDITION
from threefronts.widgets.guide import caveat_mark
from threefronts.widgets.kit.controls import chip
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import Panel
from threefronts.widgets.kit.stored import table_in
from threefronts.widgets.rulebook import page_href, rule_link, ruling_value

_ = Catalog(__name__)


def edition_rulings(game_id: str) -> Any:
    return read_record(game_by_id(game_id).rulings_type, EDITION.rulings.get(game_id, {}))


def rulings_notice(game_id: str, rulings: Any, names: tuple[str, ...] | None = None) -> Child:
    """Says which of the rulings called `names` differ from the book's defaults."""
    differing = [
        chip(f"{key.label}: {ruling_value(key, getattr(rulings, name))}", "warn")
        for name, key in keys_of(rulings.__class__).items()
        if getattr(rulings, name) != key.default and (names is None or name in names)
    ]
    link = tag("a", _("Rulings that differ from the default"), href=page_href(game_id, "rulings"))
    return tag("p.tf-rulings-notice", link, differing, data_key="rulings") if differing else None


class GamePanel(Panel):
    game_id: str
    follows: ClassVar[tuple[str, ...] | None] = None
    """The rulings that can change what this widget shows; None for all."""
    has_caveat = False
    """Whether it shows figures that rest on the game's caveat."""

    def __init__(self, **traits: Any) -> None:
        self.rulings_key = f"rulings.{self.game_id}"
        """Holds, as JSON, the rulings that this visitor has set."""
        self.rulings: Any = edition_rulings(self.game_id)
        super().__init__(remembers=[self.rulings_key, *traits.pop("remembers", ())], **traits)

    def ruled(self, encounter: AnyEncounter) -> AnyEncounter:
        """The encounter under the reader's rulings."""
        return encounter.under(self.rulings)

    def rulings_changed(self) -> None:
        """For a widget that keeps something worked out under the old rulings."""

    def storage_changed(self) -> None:
        rulings = edition_rulings(self.game_id)
        for name, value in self.stored_table(self.rulings_key).items():
            # One unreadable ruling must not cost the others.
            with suppress(InputError):
                rulings = changed(rulings, **{name: value})
        if rulings != self.rulings:
            self.rulings = rulings
            self.rulings_changed()

    def stored_table(self, key: str) -> Mapping[str, Any]:
        return table_in(self.stored.get(key, ""))

    def frame(self, content: Child) -> Child:
        said = self.has_caveat and caveat_mark(game_by_id(self.game_id).caveat_under(self.rulings))
        caveat = said and tag("p.tf-hint", said, data_key="caveat")
        return [content, caveat, rulings_notice(self.game_id, self.rulings, self.follows)]

    def explain(self, error: InputError) -> Child:
        return [": ".join([*error.places, error.problem]), " ", error.rule and rule_link(error.rule)]
