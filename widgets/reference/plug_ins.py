"""What the book's own pages say of the games that come from other packages; nothing if there are none."""

from markupsafe import Markup

from threefronts.rules.core.packages import is_plug_in
from threefronts.rules.language import Catalog
from threefronts.widgets.kit.markup import join, rich, tag
from threefronts.widgets.published import edition_games

_ = Catalog(__name__)


def added_games() -> Markup | None:
    return _of_each(_("{title} has been added to this book's own three games."))


def separate_games() -> Markup | None:
    return _of_each(
        _(
            "{title} comes from a separate package. "
            "What this page says of sources, writing and licenses does not cover it."
        )
    )


def _of_each(sentence: str) -> Markup | None:
    names = (tag("strong", game.name) for game in edition_games() if is_plug_in(game))
    return join(tag("p", rich(sentence, title=name)) for name in names) or None
