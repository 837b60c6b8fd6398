"""The base of every widget: Python renders HTML, and a small script draws it and relays input."""

from __future__ import annotations

import base64
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, TypeVar

import anywidget
import traitlets

from threefronts.rules.core.errors import InputError
from threefronts.rules.language import Catalog, comma, language
from threefronts.widgets.kit.assets import script, stylesheet
from threefronts.widgets.kit.markup import Child, join, tag

_ = Catalog(__name__)

Method = TypeVar("Method", bound=Callable[..., None])


def action(method: Method) -> Method:
    """Let the page call this method. Its arguments come from a browser, so it checks them."""
    method.is_action = True  # type: ignore[attr-defined]
    return method


def act(name: str, *arguments: object) -> str:
    """The `data_act` of a control that calls an action. An input adds its value as the last argument."""
    return json.dumps([name, *arguments], ensure_ascii=False, separators=(",", ":"))


def setting(trait: str) -> str:
    """The `data_act` of an input that sets a trait tagged `control=True`."""
    return act("set_control", trait)


class Panel(anywidget.AnyWidget):
    """A subclass gives `render`. It is drawn again after each action or change of a control trait.

    Set any other attributes before calling `super().__init__`, which draws the opening picture.
    """

    html = traitlets.Unicode().tag(sync=True)
    remembers: traitlets.List[str] = traitlets.List(traitlets.Unicode()).tag(sync=True)
    """Browser storage keys to receive. `name*` is a prefix; `tab:name` belongs to one tab."""
    silence_notice = traitlets.Unicode().tag(sync=True)
    """For the page to show if Python stops answering. The site has a notice of its own."""

    ships_assets: ClassVar[bool] = True
    """The site has the script and styles already, and turns this off."""

    def __init__(self, **traits: Any) -> None:
        self.problem: Child = None
        self._batched = False
        self._picture: Child = None
        self.stored: dict[str, str] = {}
        """The remembered keys, as the browser last reported them."""
        self.fragment = ""
        """What follows # in the page's address."""
        self.address = ""
        """The page's address, without its fragment."""
        self._esm, self._css = (script(), stylesheet()) if self.ships_assets else ("", "")
        silence = _(
            "The kernel is not answering. Unless it is only busy, restart it and run all cells. "
            "Your fights, encounters and rulings are kept."
        )
        super().__init__(silence_notice=silence if self.ships_assets else "", **traits)
        if controls := self.trait_names(control=True):
            self.observe(lambda change: self.redraw(), controls)
        self.on_msg(lambda widget, message, buffers: self._receive(message))
        self.redraw()

    def render(self) -> Child:
        raise NotImplementedError

    def opened(self) -> None:
        """The page has shown this widget; `stored`, `fragment` and `address` are now known."""

    def storage_changed(self) -> None:
        """`stored` has arrived, or another widget or tab has changed it."""

    def frame(self, content: Child) -> Child:
        return content

    def redraw(self) -> None:
        if self._batched:
            return
        try:
            self._picture = join(self.frame(self.render()))
        except InputError as error:
            # A mistake in a game's own code or data: its author sees it under the last picture.
            self.problem = str(error)
            raise
        finally:
            problem = self.problem and tag("p.tf-problem", self.problem, role="alert", data_key="problem")
            panel = tag(".tf-panel", self._picture, problem, lang=language(), data_widget=type(self).__name__)
            self.html = str(panel)

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Draw once, after several changes."""
        outer, self._batched = self._batched, True
        try:
            yield
        finally:
            self._batched = outer
            self.redraw()

    def perform(self, name: str, *arguments: Any) -> None:
        """Run an action as the page would. Bad input becomes a message on the widget."""
        method = getattr(type(self), name, None)
        if not getattr(method, "is_action", False):
            raise ValueError(f"{type(self).__name__} has no action {name!r}.")
        with self.batch():
            if name not in ("hello", "hear_storage", "tick", "set_aside"):
                self.problem = None
            try:
                getattr(self, name)(*arguments)
            except InputError as error:
                self.problem = self.explain(error)

    def explain(self, error: InputError) -> Child:
        return str(error)

    @action
    def set_control(self, name: str, value: object) -> None:
        try:
            if name in self.trait_names(control=True):
                self.set_trait(name, value)
        except traitlets.TraitError:
            raise InputError(_("“{value}” does not fit here.", value=str(value)[:40])) from None

    @action
    def hello(self, page: dict[str, Any]) -> None:
        self.fragment, self.address = str(page.get("fragment", "")), str(page.get("address", ""))
        self.hear_storage(page.get("stored", {}))
        self.opened()

    @action
    def hear_storage(self, stored: dict[str, str]) -> None:
        self.stored = dict(stored)
        self.storage_changed()

    @action
    def set_aside(self, texts: list[str]) -> None:
        """These were typed for something that had gone by their turn, or after an entry that was refused."""
        typed = comma().join(str(text)[:200] for text in texts)
        self.problem = [self.problem and [self.problem, " "], _("Not entered: {typed}", typed=typed)]

    @action
    def storage_failed(self) -> None:
        raise InputError(_("This browser is not keeping your work. Save it to a file."))

    @action
    def clipboard_failed(self) -> None:
        raise InputError(_("The browser refused to copy. Allow this site to use the clipboard."))

    def store(
        self, key: str, value: str | None, replacing: str | None = None, *, is_work: bool = True
    ) -> None:
        """Keep text in the visitor's own browser; None forgets it. `replacing` goes once it is kept.

        Work is what the reader would miss: the browser is asked to hold on to it, and a backup is suggested.
        """
        if replacing:
            self.stored.pop(replacing, None)
        if value is None:
            self.stored.pop(key, None)
        else:
            self.stored[key] = value
        is_work = is_work and value is not None and not key.startswith("tab:")
        self.send({"do": "store", "key": key, "value": value, "replacing": replacing, "isWork": is_work})

    def download(self, filename: str, content: bytes) -> None:
        self.send({"do": "download", "name": filename, "base64": base64.b64encode(content).decode()})

    def copy_text(self, text: str) -> None:
        self.send({"do": "copy", "text": text})

    def go_to(self, href: str) -> None:
        """Open another page of the book."""
        self.send({"do": "go", "href": href})

    def forget_fragment(self) -> None:
        self.fragment = ""
        self.send({"do": "forgetFragment"})

    def print_page(self, title: str, content: Child) -> None:
        """Offer `content` to the printer, alone and under the widgets' styles."""
        self.send({"do": "print", "title": title, "html": str(join(content)), "lang": language()})

    def _receive(self, message: dict[str, Any]) -> None:
        refused = True
        try:
            self.perform(*message["act"])
            refused = bool(self.problem)
        finally:
            self.send({"do": "done", "refused": refused})
