"""What a reader could do to a widget, read from its HTML."""

import json
from html.parser import HTMLParser

TYPED = ["", "0", "1", "3", "-99", "999", "2d6", "Red", "Aki", "<q>"]


class Controls(HTMLParser):
    """Everything that a reader could do on a page, by the name of its action."""

    def __init__(self, html):
        super().__init__()
        self.actions, self.choosing = {}, None
        self.feed(html)

    def handle_starttag(self, name, attributes):
        attributes = dict(attributes)
        does = json.loads(attributes.get("data-act", "null"))
        if name == "select":
            self.choosing = does
        elif name == "datalist":
            self.choosing = None
        elif name == "option" and self.choosing:
            self.offer(self.choosing, [json.loads(attributes["value"])])
        elif name == "button" and does and "disabled" not in attributes:
            self.actions.setdefault(does[0], []).append(does)
        elif name == "input" and does:
            self.offer(
                does,
                {"text": TYPED, "checkbox": [True, False], "range": [1, 50, 99]}.get(attributes["type"], []),
            )

    def offer(self, does, values):
        for value in values:
            self.actions.setdefault(does[0], []).append([*does, value])
