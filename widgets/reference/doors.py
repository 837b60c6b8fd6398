"""The home page's way into each game."""

from markupsafe import Markup

from threefronts.rules.core.game import Game
from threefronts.rules.language import Catalog
from threefronts.widgets.kit.assets import accent
from threefronts.widgets.kit.markup import tag
from threefronts.widgets.published import edition_games
from threefronts.widgets.rulebook import FIRST_FIGHT, page_href, rulebook_for

_ = Catalog(__name__)

_TOOLS = {
    "fight": _.later("Fight table"),
    "prep": _.later("Prep desk"),
    "reference": _.later("Quick reference"),
}


def game_doors() -> Markup:
    return tag(".tf-doors", (_door(game) for game in edition_games()))


def _door(game: Game) -> Markup:
    rulebook = rulebook_for(game.id)
    start, page = _("Play your first fight"), FIRST_FIGHT
    if FIRST_FIGHT not in rulebook.tools:
        start, page = _("Read the rules"), (*rulebook.chapters, "reference")[0]
    return tag(
        ".tf-door",
        tag("p.tf-door-emblem", game.emblem, aria_hidden=True),
        tag("p.tf-door-name", game.name),
        game.subtitle and tag("p.tf-hint", game.subtitle),
        game.pitch and tag("p", game.pitch),
        tag("a.tf-door-start", start, href=page_href(game.id, page)),
        tag("p.tf-door-tools", (tag("a", name, href=page_href(game.id, n)) for n, name in _TOOLS.items())),
        style=f"--tone:{accent(game)}",
    )
