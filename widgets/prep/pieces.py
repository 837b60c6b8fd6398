"""Small pieces of the desk's layout."""

from threefronts.widgets.kit.markup import Child, tag


def section(title: Child, *content: Child, hint: Child = None) -> Child:
    heading = tag(".tf-prep-heading", tag("h2", title), hint and tag("p.tf-hint", hint))
    return tag("section.tf-prep-section", heading, content)


def halves(first: Child, second: Child, last: Child = None) -> Child:
    """Side by side on a wide desk, where `last` goes under `first`."""
    return tag(".tf-prep-halves", (tag(".tf-stack", part) for part in (first, second, last) if part))


def question(title: str, text: str, *answers: Child) -> Child:
    """It stays until it is answered."""
    asked = tag("p", tag("b", title), " ", text, role="status")
    selector = ".tf-verdict.tf-accent.tf-prep-notice"
    return tag(selector, asked, answers, role="group", aria_label=title, data_key=f"question-{title}")


def empty(*content: Child) -> Child:
    return tag(".tf-prep-empty", content)


def progress(label: str, share: float) -> Child:
    bar = tag("progress", max=1, value=f"{share:.3f}")
    return tag("label.tf-prep-progress", tag("span.tf-label", label), bar)
