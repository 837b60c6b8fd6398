"""What search and link previews know: an entry for each rule, page and skill, in one language."""

from typing import Any

from threefronts.book.contents import Book, Page
from threefronts.book.notebooks import page_title, read_notebook
from threefronts.rules.core.registry import game_by_id, game_ids
from threefronts.rules.language import LANGUAGES, Phrase, speaking
from threefronts.widgets.rulebook import SKILL_LIST, Rule, rulebook_for


def search_entries(book: Book, language: str) -> list[dict[str, Any]]:
    titles = {page.address: {code: page_title(page, code) for code in LANGUAGES} for page in book.pages}
    with speaking(language):
        rules = [
            _rule_entry(part.folder, rule, titles[f"{part.folder}/{rule.chapter}"][language])
            for part in book.parts
            if part.folder in game_ids()
            for rule in rulebook_for(part.folder).rules
        ]
        pages = {page.address: _page_entry(page, titles[page.address], language) for page in book.pages}
        for part in book.parts:
            # A search for a game's own title leads to its first page.
            if part.folder in game_ids() and (game := game_by_id(part.folder)).own_title:
                first = pages[part.pages[0].address]
                first["names"] += _everywhere(game.own_title)
                first["line"] = game.subtitle
        lists = [page for page in book.pages if page.is_tool and page.name == SKILL_LIST]
        skills = [entry for page in lists for entry in _skill_entries(page, titles[page.address][language])]
        return [*rules, *pages.values(), *skills]


def _everywhere(phrase: Phrase) -> list[str]:
    return [phrase.in_language(code) for code in LANGUAGES]


def _game_fields(folder: str) -> dict[str, Any]:
    if folder not in game_ids():
        return {"folder": folder, "game": "", "games": []}
    game = game_by_id(folder)
    names = [name for phrase in (game.name, game.own_title) if phrase for name in _everywhere(phrase)]
    return {"folder": folder, "game": str(game.name), "games": [folder, *names]}


def _rule_entry(game_id: str, rule: Rule, chapter: str) -> dict[str, Any]:
    rulebook = rulebook_for(game_id)
    terms = [term for term in rulebook.terms if term.rule == rule.id]
    rulings = [ruling for ruling in rulebook.rulings if ruling.rule == rule.id]
    return {
        "id": rule.id,
        "href": f"{game_id}/{rule.chapter}.html#{rule.id}",
        "title": str(rule.title),
        "line": str(rule.line),
        "chapter": chapter,
        "standing": [rule.standing.name.lower(), str(rule.standing.value[0])],
        "terms": [[str(term.word), str(term.meaning)] for term in terms],
        "names": [
            *_everywhere(rule.title),
            rule.id.partition(".")[2],
            *(word for term in terms for word in (*_everywhere(term.word), *term.spellings)),
            *(ruling.name for ruling in rulings if ruling.name),
        ],
        "text": [*_everywhere(rule.line), *(str(t.meaning) for t in terms), *(str(r.text) for r in rulings)],
        **_game_fields(game_id),
    }


def _skill_entries(page: Page, title: str) -> list[dict[str, Any]]:
    from threefronts.widgets.reference.skill_list import families

    return [
        {
            "id": f"{page.address}#{family.anchor}",
            "href": f"{page.address}.html#{family.anchor}",
            "title": family.name,
            "line": next(filter(None, family.all_text), ""),
            "chapter": title,
            "standing": [family.standing.name.lower(), str(family.standing.value[0])],
            "names": list(family.names.values()),
            "text": [],
            **_game_fields(page.folder),
        }
        for family in families(page.folder)
    ]


def _page_entry(page: Page, titles: dict[str, str], language: str) -> dict[str, Any]:
    cells = read_notebook(page)["cells"] if page.own else []
    return {
        "id": page.address,
        "href": f"{page.address}.html",
        "title": titles[language],
        "names": list(titles.values()),
        "text": [cell["source"] for cell in cells if cell["cell_type"] == "markdown"],
        **_game_fields(page.folder),
    }
