"""The home page's way into each game."""

from markupsafe import Markup

from threefronts.rules.games import GAME_NAMES
from threefronts.rules.language import Catalog
from threefronts.widgets.kit.markup import tag
from threefronts.widgets.rulebook import page_href

_ = Catalog(__name__)

_PITCHES = {
    "cards": ("♠ ♥", _.later("Playing cards for dice, a 3×3 formation, and monsters that bear grudges.")),
    "occult": ("2d6", _.later("Declare an attack, then see it answered, and the answer answered.")),
    "grail": ("2d8", _.later("Many factions, shifting alliances, and a clock that stops the fight.")),
}
_TOOLS = {
    "fight": _.later("Fight table"),
    "prep": _.later("Prep desk"),
    "reference": _.later("Quick reference"),
}


def game_doors() -> Markup:
    return tag(".tf-doors", (_door(game_id) for game_id in GAME_NAMES))


def _door(game_id: str) -> Markup:
    emblem, pitch = _PITCHES[game_id]
    return tag(
        ".tf-door",
        tag("p.tf-door-emblem", emblem, aria_hidden=True),
        tag("p.tf-door-name", GAME_NAMES[game_id]),
        tag("p", pitch),
        tag("a.tf-door-start", _("Play your first fight"), href=page_href(game_id, "first-fight")),
        tag("p.tf-door-tools", (tag("a", name, href=page_href(game_id, n)) for n, name in _TOOLS.items())),
        class_=f"tf-door-{game_id}",
    )
