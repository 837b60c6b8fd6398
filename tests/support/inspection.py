"""Questions to ask of any page as it stands."""

import re
from functools import cache
from pathlib import Path

AXE = Path(__file__).parent.parent / "node_modules" / "axe-core" / "axe.min.js"

# Names, notations and abbreviations that Japanese and Korean players write in Latin letters too.
KEPT_IN_LATIN = re.compile(
    r"Three Fronts|English|JavaScript|Python|Jupyter(Lab)?|CCFOLIA|Udonarium|BCDice|TOML|CSV|JSON|Excel|xlsx"
    r"|[Ss]ym[Pp]y|TYPE I+|TRPG|Safari|Wiki|max|min"
)


@cache
def _axe():
    return AXE.read_text("utf-8")


def serious_violations(page):
    page.evaluate(_axe())
    return page.evaluate(
        """async () => (await axe.run({resultTypes: ["violations"]})).violations
            .filter(({impact}) => ["serious", "critical"].includes(impact))
            .map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary}`)"""
    )


def cut_off(page):
    """What sticks out of the window or of its widget, unless it is in a frame that scrolls."""
    return page.evaluate(
        """() => [...document.querySelectorAll("main *, .bar *")].filter((element) => {
            const box = element.getBoundingClientRect();
            const frame = element.parentElement.closest(".tf-panel, body").getBoundingClientRect();
            if (!box.width || (box.left >= frame.left - 1 && box.right <= frame.right + 1)) return false;
            for (let outer = element.parentElement; outer; outer = outer.parentElement) {
                if (getComputedStyle(outer).overflowX === "auto") return false;
            }
            return element.checkVisibility();
        }).slice(0, 3).map((element) => element.outerHTML.slice(0, 160))"""
    )


def english_words(page):
    """Words in Latin letters, outside code and whatever is marked as English."""
    text = page.evaluate(
        """() => {
            const body = document.body.cloneNode(true);
            const others = "script, noscript, pre, code, mi, [lang=en], math:not(.tf-formula), [href^=http]";
            for (const element of body.querySelectorAll(others)) element.remove();
            const named = [...body.querySelectorAll("*")].flatMap((element) =>
                ["aria-label", "title", "placeholder"].map((name) => element.getAttribute(name)));
            for (const element of body.querySelectorAll("*")) element.append(" ");
            // A skill that the page's own code defines keeps the name that was typed there.
            const code = [...document.querySelectorAll("pre")].map((cell) => cell.textContent).join("\\n");
            const typed = [...code.matchAll(/^name = "(.+)"$/gm)].map((found) => found[1]);
            const text = [document.title, body.textContent, ...named].join(" ");
            return typed.reduce((rest, name) => rest.replaceAll(name, ""), text);
        }"""
    )
    return sorted(set(re.findall(r"[A-Za-z]{3,}", KEPT_IN_LATIN.sub("", text))))
