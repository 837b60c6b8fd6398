"""A chain of reactions to play out, for both sides."""

import secrets

from threefronts.rules.core.fight import Fight
from threefronts.rules.core.move import Words
from threefronts.rules.core.tape import Question, Reply
from threefronts.rules.language import Catalog
from threefronts.rules.occult.chain import chain_of
from threefronts.rules.occult.moves import DONE, Use
from threefronts.rules.occult.state import Action, OccultState
from threefronts.widgets.kit.controls import button, columns, controls, heading, verdict
from threefronts.widgets.kit.markup import Child, rich, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.narration import log_items, why_not
from threefronts.widgets.occult.board import chain, piece
from threefronts.widgets.occult.chapters.panel import OccultPanel
from threefronts.widgets.occult.prompts import ask, name_move
from threefronts.widgets.occult.words import name_of

_ = Catalog(__name__)

_OPENING = Use("Feast"), DONE
_TOLD_ELSEWHERE = ("round", "order", "turn", "paid", "spent", "closed")


class ReactionChain(OccultPanel):
    follows = ("ties",)

    def __init__(self) -> None:
        self.seed = 0
        self.moves: list[Reply] = []
        super().__init__("war-of-charms")

    def _fight(self) -> Fight:
        fight = Fight(self.scene, self.seed)
        fight.controlled = set(range(len(self.sample.combatants)))
        for move in (*_OPENING, *self.moves):
            fight.answer(move)
        return fight

    @action
    def react(self, made: int, move: Words) -> None:
        """`made` ties a click to its question, so that a double click answers only one."""
        fight = self._fight()
        if made == len(self.moves) and (question := _open_reaction(fight)):
            self.moves.append(question.checked(fight.state, move))

    @action
    def undo(self) -> None:
        del self.moves[-1:]

    @action
    def reset(self) -> None:
        self.seed, self.moves = secrets.randbits(32), []

    def render(self) -> Child:
        fight = self._fight()
        state, question = fight.state, _open_reaction(fight)
        assert isinstance(state, OccultState)
        cast = (
            tag(
                ".tf-occult-seat",
                piece(state, who, "active", _("May react"))
                if question and who == question.who
                else piece(state, who),
                class_=f"tf-{state.roster.sheets[who].side}",
            )
            for who in state.order
        )
        hint = _("You speak for everyone. Those with no reaction that they can use are skipped.")
        return [
            heading(_("Play out a reaction chain"), hint),
            tag(".tf-occult-pieces", cast),
            columns(
                [chain(state, question.about), _prospect(state, question.about)],
                self._choices(state, question),
            )
            if question
            else _ending(fight),
            controls(
                button(_("Take back"), act("undo"), disabled=not self.moves),
                button(_("Start over"), act("reset"), primary=not question, data_focus=not question),
            ),
        ]

    def _choices(self, state: OccultState, question: Question) -> Child:
        legal, refused = [], []
        for move, refusal in question.offers(state):
            label = name_move(question, state, move)[1]
            if refusal:
                refused.append(tag("li", tag("b", label), why_not(refusal, state.encounter)))
            else:
                does = act("react", len(self.moves), move.words)
                legal.append(tag("button.tf-occult-skill", tag("span", label), type="button", data_act=does))
        return [
            tag("p.tf-title", ask(question, state), aria_live="polite"),
            tag(".tf-occult-options", legal, data_arrows=True),
            bool(refused)
            and tag("div", tag("p.tf-label", _("Not allowed now")), tag("ul.tf-occult-refused", refused)),
        ]


def _open_reaction(fight: Fight) -> Question | None:
    return fight.question if fight.question and fight.question.purpose == "react" else None


def _prospect(state: OccultState, action: Action) -> Child:
    outcome = chain_of(state, action)
    taker = outcome.takers[0]
    if outcome.stopper:
        sentence = _("If everyone passes now, the attack is nullified.")
    elif taker == action.who:
        sentence = _("If everyone passes now, the attack turns back on {name}.")
    else:
        sentence = _("If everyone passes now, the attack goes to an opposed check against {name}.")
    return verdict(rich(sentence, name=name_of(state.encounter, taker)))


def _ending(fight: Fight) -> Child:
    events = [event for event in fight.events if event.kind not in _TOLD_ELSEWHERE]
    return [
        verdict(_("Nobody can or will react further, so the chain resolves, newest first.")),
        tag("ol.tf-log", log_items(events, fight.encounter, ())),
    ]
