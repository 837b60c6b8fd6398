"""Skills and their effects as sentences, in the reader's language."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.kinds import fold
from threefronts.rules.core.registry import game_of
from threefronts.rules.effects.amount import Amount, Name
from threefronts.rules.effects.conditions import Clause, Comparison, Conditions, Test
from threefronts.rules.effects.effect import TARGETS, WHOSE, Effect
from threefronts.rules.effects.pairs import Pairs
from threefronts.rules.effects.playbook import BY_THE_GM, RESISTANCE, WEAKNESS, bears_at
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.vocabulary import Vocabulary
from threefronts.rules.effects.words import ALWAYS, ATTACK, DEFENSE
from threefronts.rules.language import Catalog, Phrase, comma

_ = Catalog(__name__)

_SOURCES = {BY_THE_GM: _.later("The GM"), RESISTANCE: _.later("Resistance"), WEAKNESS: _.later("Weakness")}
_OWNERS = {
    "self": _.later("the holder's {word}"),
    "subject": _.later("that character's {word}"),
    "other": _.later("the opponent's {word}"),
    "target": _.later("the target's {word}"),
}
_BEING = {
    "self": (_.later("the holder is {word}"), _.later("the holder is not {word}")),
    "subject": (_.later("that character is {word}"), _.later("that character is not {word}")),
    "other": (_.later("the opponent is {word}"), _.later("the opponent is not {word}")),
    "target": (_.later("the target is {word}"), _.later("the target is not {word}")),
    "": (_.later("it is {word}"), _.later("it is not {word}")),
}
_AS_NOUNS = {ATTACK: _.later("an attack"), DEFENSE: _.later("a defense")}
_UNTIL = {
    "turn_end": (
        _.later("until the end of this {cycle}"),
        _.later("for {count} {cycles}, counting this one"),
    ),
    "go_start": (_.later("until their next {go}"), _.later("until {count} of their {go}s have begun")),
    "go_end": (_.later("to the end of their next {go}"), _.later("until {count} of their {go}s have ended")),
    "giver_go": (
        _.later("until the giver's next {go}"),
        _.later("until {count} of the giver's {go}s have begun"),
    ),
    "used": (_.later("the next time only"), _.later("the next {count} times")),
}


def _uncapitalized(label: Phrase) -> str:
    text = str(label)
    return text[:1].lower() + text[1:]


def _is_one_term(amount: str) -> bool:
    """Whether it needs no brackets, as `min(12, agility−4)` does not."""
    return not re.search("[+−×÷]", re.sub(r"^[a-z]+\((?:[^()]|\([^()]*\))*\)", "f", amount)[1:])


class Wording:
    """For one encounter, which knows its statuses' names."""

    def __init__(self, encounter: AnyEncounter, vocabulary: Vocabulary) -> None:
        self.encounter, self.vocabulary = encounter, vocabulary
        self._nouns = vocabulary.nouns

    def description(self, skill: CommonSkill) -> str:
        """All that there is to say of it, in a paragraph."""
        return " ".join(filter(None, [self.text(skill), *self.sentences(skill)]))

    def sentences(self, skill: CommonSkill) -> list[str]:
        """One for each run of effects that happen together, then its price and duration, but not its text."""
        runs = groupby(skill.all_effects, lambda effect: (effect.when, effect.whose, effect.only_if))
        told = [*(self.sentence(*run) for _occasion, run in runs), *skill.remarks()]
        if skill.tags:
            told.append(_("Tags: {tags}.", tags=comma().join(map(self.tag, skill.tags))))
        if skill.is_optional != skill.is_usually_optional and not skill.is_declared:
            told.append(_("Its holder chooses when.") if skill.is_optional else _("It happens by itself."))
        told.append(self.price(skill))
        if skill.is_status and skill.until == "used" and skill.lasts < 2:
            told.append(_("It ends once it has applied."))
        elif skill.is_status and (skill.lasts or skill.until):
            told.append(_("It lasts {duration}.", duration=self.duration(skill.lasts, skill.until)))
        return list(filter(None, told))

    def text(self, skill: CommonSkill) -> str:
        """The GM's own words, or those of a built-in skill in the reader's language."""
        return (
            skill.text
            if skill in self.encounter.own_skills
            else str(self.encounter.catalog.later(skill.text))
        )

    def sentence(self, effect: Effect, *alongside: Effect) -> str:
        when = self.vocabulary.moments[effect.when].clause(who=WHOSE[effect.whose], **self._nouns)
        if effect.only_if:
            when = self._provided(when, effect.only_if)
        return _("{when}: {deed}.", when=when, deed=_("; ").join(map(self.deed, (effect, *alongside))))

    def _provided(self, when: str, conditions: Conditions) -> str:
        """The game's own tags of the check or damage need no clause of their own."""

        def is_a_tag(test: Test) -> bool:
            name = test.about
            return (
                isinstance(name, Name)
                and name.word in self.vocabulary.tags
                and not (name.role or test.is_negated)
            )

        kinds = [clause for clause in conditions.clauses if all(map(is_a_tag, clause))]
        rest = self._clauses([clause for clause in conditions.clauses if clause not in kinds])
        words = ([self.tag(t.about.typed) for t in clause if isinstance(t.about, Name)] for clause in kinds)
        between = " · " if any(len(clause) > 1 for clause in kinds) else comma()
        if not (tags := between.join(map(_(" or ").join, words))):
            return _("{when}, if {conditions}", when=when, conditions=rest)
        if rest:
            return _("{when} ({tags}), if {conditions}", when=when, tags=tags, conditions=rest)
        return _("{when} ({tags})", when=when, tags=tags)

    def deed(self, effect: Effect) -> str:
        verb = self.vocabulary.verbs[effect.does]
        is_subjects = verb.works == "modifier" and effect.is_direct and effect.whose != "own"
        to = TARGETS[effect.to or ("subject" if is_subjects else "foe" if verb.with_amount else "self")]
        amount = self.amount(effect.amount) if effect.amount else "1"
        at = effect.when if effect.when in verb.at else bears_at(self.vocabulary, effect)
        is_turned = verb.works == "modifier" and effect.is_direct and at in verb.at[1:]
        if is_turned and effect.does != "bonus":
            to = TARGETS["other"]
        if verb.with_amount and effect.amount and amount != "0":
            deed = verb.with_amount(amount=amount, what=self.what(effect.does, effect.what), to=to)
        else:
            deed = self.clause(effect.does, effect.what, amount, str(to))
        if effect.sheet:
            deed = _("{name} ({detail})", name=deed, detail=self._sheet(effect.sheet))
        is_left = verb.works in ("modifier", "standing") and (effect.to or effect.does == "stat")
        if effect.has_duration or (is_left and effect.when != ALWAYS and not verb.until):
            deed = self.for_a_while(deed, effect.does, effect.lasts, effect.until)
        elif (effect.when, effect.does) == (ALWAYS, "extra_go"):
            deed = _("{deed} in each {cycle}", deed=deed, **self._nouns)
        return _("{name} ({detail})", name=deed, detail=_("adds up")) if effect.stacks else deed

    def _sheet(self, sheet: Pairs[str]) -> str:
        labels = {
            fold(name): key.label for name, key in keys_of(game_of(self.encounter).combatant_type).items()
        }
        return comma().join(f"{labels.get(fold(name), name)} {value}" for name, value in sheet.items)

    def clause(self, does: str, what: str, amount: str, to: str) -> str:
        """What an effect does, without its moment or its duration."""
        verb, is_simple = self.vocabulary.verbs[does], _is_one_term(amount)
        signed = (amount if amount[0] == "−" else f"+{amount}") if is_simple else f"+({amount})"
        amount = amount if is_simple else f"({amount})"
        told = verb.clause(amount=amount, signed=signed, what=self.what(does, what), to=to, **self._nouns)
        if what and verb.what == "tag":
            return _("{deed} ({tag} only)", deed=told, tag=self.tag(what))
        return told

    def for_a_while(self, deed: str, does: str, lasts: int, until: str) -> str:
        if does in ("damage", "heal"):
            deed = _("{deed} at the end of each {cycle}", deed=deed, **self._nouns)
        until = until or self.vocabulary.verbs[does].until
        return _("{deed}, {duration}", deed=deed, duration=self.duration(lasts, until))

    def duration(self, lasts: int, until: str) -> str:
        if not (lasts or until):
            return _("for the rest of the fight")
        return _UNTIL[until or "turn_end"][lasts > 1](count=lasts, **self._nouns)

    def price(self, skill: CommonSkill) -> str:
        parts = []
        if skill.cost:
            cost = self.cost(skill.cost, skill.paid_in or skill.currency)
            parts.append(_("costs {cost}", cost=cost))
        if skill.uses and skill.per == "adventure":
            parts.append(_.plural("{count} use an adventure", "{count} uses an adventure", skill.uses))
        elif skill.uses:
            period = self.vocabulary.cycle if skill.per == "turn" else _("fight")
            parts.append(
                _.plural("{count} use a {period}", "{count} uses a {period}", skill.uses, period=period)
            )
        if skill.at_once > 1:
            parts.append(_("up to {count} times at once", count=skill.at_once))
        text = comma().join(parts)
        return text and _("{text}.", text=text[0].upper() + text[1:])

    def cost(self, amount: int, currency: str) -> str:
        known = self.vocabulary.counters.get(self.vocabulary.canonical(currency))
        counter = known.one if known and known.one and amount == 1 else self.word(currency)
        return _("{amount} {counter}", amount=amount, counter=counter) if currency else str(amount)

    def what(self, does: str, what: str) -> str:
        verb = self.vocabulary.verbs[does]
        match verb.what:
            case "status":
                return self.source(what) if what else _("all that foes have left on them")
            case "choice":
                return _uncapitalized(verb.choices[what]) if what in verb.choices else what
            case "name":
                return str(self.encounter.catalog.later(what))
        return self.word(what)

    def source(self, name: str) -> str:
        """A skill, a status, the GM, or a resistance or weakness."""
        if name in _SOURCES:
            return str(_SOURCES[name])
        return self.encounter.skill_label(name) if name in self.encounter.skill_names else name

    def word(self, typed: str) -> str:
        """A stat, counter, tag or trait: the game's translated, and the GM's as they typed it."""
        word = self.vocabulary.canonical(typed)
        if label := self.vocabulary.labels.get(word):
            return str(label)
        own = (
            name
            for one in self.encounter.combatants
            for name, _n in (*one.counters.items, *one.own_stats.items)
        )
        return next((name for name in own if self.vocabulary.canonical(name) == word), typed)

    def tag(self, typed: str) -> str:
        """A game may have one word for a tag and for a stat."""
        label = self.vocabulary.tags.get(self.vocabulary.canonical(typed))
        return _uncapitalized(label) if label else self.word(typed)

    def atom(self, atom: Dice | Name) -> str:
        if isinstance(atom, Dice):
            return str(atom)
        return _OWNERS[atom.role](word=self.word(atom.typed)) if atom.role else self.word(atom.typed)

    def amount(self, amount: Amount) -> str:
        return amount.spelled(list(map(self.atom, amount.atoms)))

    def conditions(self, conditions: Conditions) -> str:
        return self._clauses(conditions.clauses)

    def _clauses(self, clauses: Sequence[Clause]) -> str:
        def told(clause: Clause) -> str:
            either = _(" or ").join(map(self._test, clause))
            return _("({text})", text=either) if len(clause) > 1 and len(clauses) > 1 else either

        return _(" and ").join(map(told, clauses))

    @cached_property
    def _statuses(self) -> dict[str, str]:
        """By each word that a condition may have for one, its name."""
        encounter, canonical = self.encounter, self.vocabulary.canonical
        statuses = (each for each in (*encounter.built_in_skills, *encounter.own_skills) if each.is_status)
        return {canonical(name): each.name for each in statuses for name in encounter.names_of(each)}

    def _test(self, test: Test) -> str:
        about = test.about
        if isinstance(about, Name):
            status = about.word not in self.vocabulary.labels and self._statuses.get(about.word)
            word = self.source(status) if status else self.tag(about.typed)
            role = about.role or ("self" if status or about.word in self.vocabulary.traits else "")
            return _BEING[role][test.is_negated](word=word if role else _AS_NOUNS.get(about.word, word))
        told = self._comparison(about)
        return _("not ({text})", text=told) if test.is_negated else told

    def _comparison(self, about: Comparison) -> str:
        """The commonest two have words of their own."""
        names = [*about.left.names, *about.right.names]
        shape = "".join(
            side.spelled([getattr(atom, "word", "") for atom in side.atoms]) + end
            for side, end in ((about.left, about.sign), (about.right, ""))
        ).replace(" ", "")
        if shape == "damage>0":
            return _("there is any damage")
        if shape in ("hp×2≤max_hp", "hp≤max_hp÷2") and names[0].role == names[1].role:
            return _("{hp} is half or less", hp=_OWNERS[names[0].role or "self"](word=self.word("hp")))
        return f"{self.amount(about.left)} {about.sign} {self.amount(about.right)}"
