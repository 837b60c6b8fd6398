"""A game's terms in all three languages."""

from markupsafe import Markup

from threefronts.rules.language import LANGUAGES, language
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.reference.quick import entries
from threefronts.widgets.rulebook import Term, rule_link, rulebook_for


def glossary(game_id: str) -> Markup:
    terms = sorted(rulebook_for(game_id).terms, key=lambda term: str(term.word).casefold())
    return entries([(_in_each_language(term), term.meaning) for term in terms])


def _in_each_language(term: Term) -> Child:
    others = (tag("span", term.word.in_language(code), lang=code) for code in LANGUAGES if code != language())
    return [rule_link(term.rule, term.word), tag("span.tf-other-words", others)]
