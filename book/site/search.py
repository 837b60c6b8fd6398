"""What search and link previews know: an entry for each rule, page, skill and gap in the source."""

import json
import tomllib
from collections import defaultdict
from itertools import chain
from typing import Any

from threefronts.book.contents import BOOK, Book, Page
from threefronts.book.notebooks import page_title, read_notebook
from threefronts.book.site.prose import words_in
from threefronts.rules.core.registry import game_by_id, game_ids
from threefronts.rules.language import LANGUAGES, Catalog, Phrase, speaking
from threefronts.widgets.rulebook import SKILL_LIST, Rule, Standing, line_standing, rulebook_for

_ = Catalog(__name__)

# An entry's lists of text to match. Its other keys are for showing it.
MATCHED = ("names", "words", "questions", "text")


def search_files(book: Book) -> dict[str, bytes]:
    """`entries.LANGUAGE.json` is all that a result or a preview shows. `search.json` only ranks their ids."""
    editions = {language: search_entries(book, language) for language in LANGUAGES}
    files: dict[str, object] = {
        f"entries.{language}.json": [{k: v for k, v in one.items() if k not in MATCHED} for one in entries]
        for language, entries in editions.items()
    }
    by_id = defaultdict(list)
    for entry in chain(*editions.values()):
        by_id[entry["id"]].append(entry)
    files["search.json"] = {
        "entries": [_indexed(versions) for versions in by_id.values()],
        "games": {part.folder: _game_names(part.folder) for part in book.parts if part.folder in game_ids()},
        **tomllib.loads((BOOK / "guide" / "synonyms.toml").read_text("utf-8")),
    }
    return {
        name: json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()
        for name, content in files.items()
    }


def _indexed(versions: list[dict[str, Any]]) -> dict[str, Any]:
    """One entry's texts in all languages, so that what players ask in one helps to answer in the others."""
    first = versions[0]
    texts = {key: list(dict.fromkeys(t for entry in versions for t in entry.get(key, ()))) for key in MATCHED}
    is_rule = first["href"].partition("#")[2] == first["id"]
    return {"id": first["id"], "folder": first["folder"], "isRule": is_rule, **texts}


def search_entries(book: Book, language: str) -> list[dict[str, Any]]:
    titles = {page.address: {code: page_title(page, code) for code in LANGUAGES} for page in book.pages}
    with speaking(language):
        rules = [
            _rule_entry(book, part.folder, rule, titles[f"{part.folder}/{rule.chapter}"][language])
            for part in book.parts
            if part.folder in game_ids()
            for rule in rulebook_for(part.folder).rules
        ]
        pages = {page.address: _page_entry(page, titles[page.address], language) for page in book.pages}
        for part in book.parts:
            # A search for a game's name leads to its first page.
            if part.folder in game_ids():
                first = pages[part.pages[0].address]
                first["names"] += _game_names(part.folder)
                first["line"] = game_by_id(part.folder).subtitle
        lists = [page for page in book.pages if page.is_tool and page.name == SKILL_LIST]
        skills = [
            entry for page in lists for entry in _skill_entries(book, page, titles[page.address][language])
        ]
        references = [page for page in book.pages if page.is_tool and page.name == "reference"]
        gaps = [entry for page in references for entry in _gap_entries(page, titles[page.address][language])]
        return [*rules, *pages.values(), *skills, *gaps]


def _gap_entries(page: Page, title: str) -> list[dict[str, Any]]:
    """That a game has no such rule is an answer too."""
    return [
        {
            "id": f"{page.address}#gap-{number}",
            "href": f"{page.address}.html#not-covered",
            "title": _("Not in the source"),
            "line": str(gap),
            "chapter": title,
            "names": [],
            "words": [str(gap)],
            **_game_fields(page.folder),
        }
        for number, gap in enumerate(rulebook_for(page.folder).not_covered, 1)
    ]


def _badge(standing: Standing) -> list[str]:
    return [standing.name.lower(), str(standing.value[0])]


def _everywhere(phrase: Phrase) -> list[str]:
    return [phrase.in_language(code) for code in LANGUAGES]


def _game_fields(folder: str) -> dict[str, Any]:
    return {"folder": folder, "game": str(game_by_id(folder).name) if folder in game_ids() else ""}


def _game_names(game_id: str) -> list[str]:
    game = game_by_id(game_id)
    names = [name for phrase in (game.name, game.own_title) if phrase for name in _everywhere(phrase)]
    return [game_id, *names, *rulebook_for(game_id).questions.names]


def _rule_entry(book: Book, game_id: str, rule: Rule, chapter: str) -> dict[str, Any]:
    rulebook = rulebook_for(game_id)
    terms = [term for term in rulebook.terms if term.rule == rule.id]
    rulings = [ruling for ruling in rulebook.rulings if ruling.rule == rule.id]
    askings = rulebook.questions.by_rule.get(rule.id, {}).values()
    return {
        "id": rule.id,
        "href": f"{game_id}/{rule.chapter}.html#{rule.id}",
        "title": str(rule.title),
        "line": str(rule.line),
        "chapter": chapter,
        "standing": _badge(line_standing(rule, book.edition)),
        "terms": [[str(term.word), str(term.meaning)] for term in terms],
        "names": [
            *_everywhere(rule.title),
            rule.id.partition(".")[2],
            *(word for term in terms for word in (*_everywhere(term.word), *term.spellings)),
            *(ruling.name for ruling in rulings if ruling.name),
        ],
        "words": [word for asking in askings for word in asking.words],
        "questions": [question for asking in askings for question in asking.questions],
        "text": [str(rule.line), *(str(t.meaning) for t in terms), *(str(r.text) for r in rulings)],
        **_game_fields(game_id),
    }


def _skill_entries(book: Book, page: Page, title: str) -> list[dict[str, Any]]:
    from threefronts.widgets.reference.skill_list import families

    return [
        {
            "id": f"{page.address}#{family.anchor}",
            "href": f"{page.address}.html#{family.anchor}",
            "title": family.name,
            "line": next(filter(None, family.all_text), ""),
            "chapter": title,
            "standing": _badge(family.standing),
            "names": list(family.names.values()),
            "text": [],
            **_game_fields(page.folder),
        }
        for family in families(page.folder, book.edition)
    ]


def _page_entry(page: Page, titles: dict[str, str], language: str) -> dict[str, Any]:
    cells = read_notebook(page)["cells"] if page.own else []
    return {
        "id": page.address,
        "href": f"{page.address}.html",
        "title": titles[language],
        "names": list(titles.values()),
        "text": [words_in(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"],
        **({"standing": _badge(Standing.EDITED if page.is_edited else Standing.HOUSE)} if page.own else {}),
        **_game_fields(page.folder),
    }
