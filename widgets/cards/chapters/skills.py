"""Which of a fighter's class skills a card allows."""

from threefronts.rules.cards.class_skills import Play, suited, usable_skills
from threefronts.rules.cards.deck import JOKER, SUIT, card, full_deck
from threefronts.rules.cards.refusals import skill_refusal
from threefronts.rules.cards.skill import Skill
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.kinds import OneOf, Whole
from threefronts.rules.language import Catalog
from threefronts.widgets.cards.chapters.panel import CardsPanel
from threefronts.widgets.cards.playing_cards import playing_card, suit_options
from threefronts.widgets.cards.words import describe_skill, skill_suit
from threefronts.widgets.kit.controls import chip, controls, heading, segmented, select, verdict
from threefronts.widgets.kit.markup import Child, percent, tag
from threefronts.widgets.kit.panel import act, action

_ = Catalog(__name__)

_USES = {"attack": _.later("Physical attack"), "defense": _.later("Physical defense")}


class SkillPicker(CardsPanel):
    sample_name = "drill"
    follows = ("jokers",)

    def begin(self) -> None:
        self.state = CardsState(self.encounter)
        self.who, self.use, self.card = self.encounter.who("Aki"), "attack", card("7♥")

    @action
    def set_fighter(self, who: int) -> None:
        self.who = self.someone(who)

    @action
    def set_use(self, use: str) -> None:
        self.use = OneOf(_USES).read(use)

    @action
    def set_suit(self, suit: int) -> None:
        self.card = min(Whole(0, 4).read(suit) * 13 + card("7♥"), JOKER)

    def _play(self, turned: int) -> Play:
        return Play(self.who, self.use, "physical", self.state.roster[self.who].foes[0], turned)

    def _skills(self, who: int, use: str) -> list[Skill]:
        moment, held = f"{use}_card", self.state.roster[who].skills.values()
        return [
            s
            for s in held
            if moment in s.card_moments and s.takes_type(moment, "physical") and "cover" not in s.verbs
        ]

    def render(self) -> Child:
        state, jokers = self.state, self.encounter.rulings.jokers
        skilled = [who for who in state.playbook.everyone if any(self._skills(who, use) for use in _USES)]
        skills = self._skills(self.who, self.use)
        deck = full_deck(jokers)
        chance = sum(bool(usable_skills(state, self._play(c))) for c in deck) / len(deck)
        most = 1 + any(suited(state, self._play(self.card), "link", state.roster[self.who].classes))
        return [
            heading(
                _("Which skills does this card allow?"), _("Change the suit, and see which skills light up.")
            ),
            controls(
                select(_("Character"), self.who, self.names(skilled), act("set_fighter")),
                segmented(_("The card is for"), self.use, _USES, act("set_use")),
                segmented(_("Suit"), SUIT[self.card], suit_options(jokers > 0), act("set_suit")),
            ),
            tag(
                ".tf-cards-bench-top",
                playing_card(self.card, large=True),
                tag("ul.tf-cards-skills", map(self._skill, skills))
                if skills
                else tag("p", _("No skill for this.")),
            ),
            verdict(
                _.plural(
                    "{count} skill may be used at a time.", "{count} skills may be used at a time.", most
                ),
                " ",
                _("A card from the deck allows a skill {chance} of the time.", chance=percent(chance)),
            ),
        ]

    def _skill(self, skill: Skill) -> Child:
        play = self._play(self.card)
        if refusal := skill_refusal(self.state, play, skill, self.card):
            status = chip(["✗ ", _("Too far") if refusal.reason == "too-far" else _("Wrong suit")])
        elif skill in usable_skills(self.state, play):
            status = chip(["✓ ", _("May be used")], "good")
        else:
            status = chip(["✓ ", _("If the card is in the hand")], "good")
        name = tag("b", self.encounter.skill_label(skill.name))
        words = tag("p.tf-hint", skill_suit(skill), " · ", describe_skill(self.encounter, skill))
        return tag("li", tag("p", name, " ", status), words, class_="tf-plain" if refusal else "tf-good")
