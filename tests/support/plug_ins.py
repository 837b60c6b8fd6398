"""Other games than the installed ones, for the length of a test."""

import sys
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from types import SimpleNamespace
from unittest.mock import patch

from threefronts.rules.core import registry
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.assets import stylesheet
from threefronts.widgets.published import published_games
from threefronts.widgets.rulebook import rulebook_for


@contextmanager
def installed(**manifests):
    """By id, each as a `Game` or as an entry point's value."""
    games = {name: game for name, game in manifests.items() if not isinstance(game, str)}
    sys.modules["plugged_in"] = SimpleNamespace(__spec__=ModuleSpec("plugged_in", None), **games)
    entry_points = registry.manifests() | manifests | {name: f"plugged_in:{name}" for name in games}
    try:
        with patch.dict(registry.MANIFESTS, entry_points):
            forget_games()
            yield
    finally:
        sys.modules.pop("plugged_in", None)
        forget_games()


def forget_games():
    for cached in (registry.game_by_id, registry.games, guide_for, rulebook_for, published_games, stylesheet):
        cached.cache_clear()
