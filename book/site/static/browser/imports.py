"""Keeps start-up short: a browser compiles all that it imports, so it imports only what is used."""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any


class OnDemand:
    """The last of Python's finders: asks the site for a package when it is first imported."""

    def __init__(self, install: Callable[[str], bool]) -> None:
        self._install = install

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if path is not None or not self._install(name):
            return None
        invalidate_caches()
        return PathFinder.find_spec(name)


def defer(name: str, **known: object) -> ModuleType:
    """Import a module without running it, until something other than `known` is asked of it."""
    spec = find_spec(name)
    assert spec and spec.loader
    loader, module = spec.loader, module_from_spec(spec)

    def load(attribute: str) -> Any:
        if attribute.startswith("__") and attribute not in ("__all__", "__version__"):
            raise AttributeError(attribute)
        del module.__getattr__
        loader.exec_module(module)
        return getattr(module, attribute)

    vars(module).update(known, __getattr__=load)
    return _register(module)


def stand_in(name: str, **attributes: object) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(attributes)
    return _register(module)


def import_widget_libraries() -> None:
    """ipywidgets and anywidget, without the stock controls that a Panel has no use for."""
    ipywidgets = defer("ipywidgets")
    defer("ipywidgets.widgets")
    import_module("ipywidgets.comm")
    vars(ipywidgets)["DOMWidget"] = import_module("ipywidgets.widgets.domwidget").DOMWidget

    anywidget = defer("anywidget")
    # These two would load importlib.metadata and psygnal, for a version label and hot reloading.
    stand_in("anywidget._version", __version__="", _ANYWIDGET_SEMVER_VERSION="*")
    stand_in("psygnal", Signal=lambda *types: None)
    defer("anywidget._descriptor", MimeBundleDescriptor=None)
    vars(anywidget)["AnyWidget"] = import_module("anywidget.widget").AnyWidget


def _register(module: ModuleType) -> ModuleType:
    sys.modules[module.__name__] = module
    parent, _, child = module.__name__.rpartition(".")
    if parent:
        setattr(sys.modules[parent], child, module)
    return module
