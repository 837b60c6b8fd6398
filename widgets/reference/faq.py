"""A game's FAQ: the best of its players' questions, each answered by its rule's line."""

from markupsafe import Markup

from threefronts.rules.language import language
from threefronts.widgets.kit.markup import tag
from threefronts.widgets.rulebook import line_standing, rule_link, rulebook_for, standing_badge


def faq(game_id: str) -> Markup:
    rulebook = rulebook_for(game_id)

    def answered(rule_id: str) -> Markup:
        rule, askings = rulebook.by_id[rule_id], rulebook.questions.by_rule[rule_id]
        firsts = {code: asking.questions[0] for code, asking in askings.items() if asking.questions}
        code = next(code for code in (language(), "en", *firsts) if code in firsts)
        badge = standing_badge(line_standing(rule))
        return tag(
            "div",
            tag("dt", firsts[code], lang=code),
            tag("dd", tag("p", rule.line), tag("p", rule_link(rule_id), " ", badge)),
        )

    return tag("dl.tf-faq", map(answered, rulebook.questions.faq))
