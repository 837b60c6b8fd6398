"""Each clause takes a game and a seed, and raises if the game breaks it."""

import json
from collections.abc import Callable
from copy import deepcopy
from random import Random
from typing import Any

from threefronts.book.contract.random_play import random_encounter, random_play, staged
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.fight import RESTART, Fight
from threefronts.rules.core.formula import altered
from threefronts.rules.core.game import Game
from threefronts.rules.core.quick_table import MAX_CYCLES, QuickTable
from threefronts.rules.core.table import ARRIVED, GOAL_DECIDED, REVEALED, Decision, Offer
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.samples import sample, sample_names
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.markup import Child, join
from threefronts.widgets.narration import log_item, log_items, why_not
from threefronts.widgets.published import check_files
from threefronts.widgets.rulebook import rule_by_id

Clause = Callable[[Game, int], None]

CLAUSES: dict[Clause, range] = {}
"""Each with the seeds that it is tried on."""


def _clause(seeds: int) -> Callable[[Clause], None]:
    return lambda clause: CLAUSES.update({clause: range(seeds)})


class _WatchedTable(QuickTable):
    def choose(self, decision: Decision[Any, Any, Any], who: int, about: object) -> Any:
        move = super().choose(decision, who, about)
        assert Offer(move) in decision.offers(self.state, who, about), f"Tactics choose the illegal {move}."
        return move


def _play_both_ways(encounter: AnyEncounter, seed: int, tactics: str | None = None) -> None:
    simulated = _WatchedTable(encounter, tactics).play(seed)
    fight = Fight(encounter, seed, tactics)
    fight.play_out()
    played = fight.state
    cause = "They differ. Take all chance from the table, and keep all that changes in the state's fields."
    assert (simulated.hp, simulated.fallen, simulated.cycle) == (played.hp, played.fallen, played.cycle), (
        cause
    )
    # An undecided fight is given up at a question in play, and at the step's end in simulation.
    assert simulated == played or not (simulated.over or played.over), cause


@_clause(seeds=1)
def its_files_are_sound(game: Game, seed: int) -> None:
    check_files(game)
    for name in sample_names(game.id):
        encounter = sample(game.id, name)
        written = json.loads(json.dumps(write_document(encounter)))
        assert read_document(written) == encounter, f"{name} changes when it is saved and loaded."


@_clause(seeds=20)
def simulation_and_play_agree(game: Game, seed: int) -> None:
    tactics = list(game.tactics)
    _play_both_ways(random_encounter(game.id, Random(seed)), seed, tactics[seed % len(tactics)])


@_clause(seeds=20)
def all_that_happens_or_is_refused_has_words_and_a_rule(game: Game, seed: int) -> None:
    random, guide = Random(seed), guide_for(game.id)
    encounter = random_encounter(game.id, random).with_combatant(0, name="<script>{HP}")
    fight, everyone = Fight(encounter, seed), range(len(encounter.combatants))
    fight.typed = {"roll", "draw", "entered"} if seed % 4 == 0 else set()
    shown: list[Child] = [guide.placement(encounter, 0)]
    for _ in random_play(fight, random, 40):
        question, state = fight.question, fight.state
        shown.append(guide.board(state, everyone, None))
        if question:
            asked = guide.ask(question, state)
            assert join(asked), f"`ask` has no words for {question.purpose!r}."
            shown += [asked, [guide.name_item(question, state, item) for item in question.pile]]
            shown.append(rule_by_id(question.decision.rule).title if question.decision else None)
            for move, refusal in question.offers(state):
                shown.append(guide.name_move(question, state, move))
                shown.append(why_not(refusal, fight.encounter) if refusal else None)
    fight.play_out()
    for event in fight.events:
        told = log_item(event, fight.encounter)
        assert told, f"`tell` has no words for the event {event.kind!r}."
        shown += [told, [rule_by_id(worked.formula.rule).title for worked in event.sums]]
    assert "<script>" not in join(shown), "A combatant's name reaches the page as HTML."


@_clause(seeds=1)
def they_still_agree_when_any_formula_is_altered(game: Game, seed: int) -> None:
    def plus_3(usual: Callable[..., int]) -> Callable[..., int]:
        return lambda *terms: usual(*terms) + 3

    encounter = sample(game.id, guide_for(game.id).default_sample)
    for number, formula in enumerate(game.formulas.values()):
        with altered({formula: plus_3(formula.compute)}):
            _play_both_ways(encounter, seed + number)


@_clause(seeds=20)
def undo_redo_and_a_saved_copy_give_the_same_states(game: Game, seed: int) -> None:
    def shown(fight: Fight) -> object:
        asked = fight.question
        assert asked is not RESTART, "A step goes otherwise when it is played again."
        return deepcopy(fight.state), fight.events, asked and (asked.kind, asked.purpose, asked.who)

    random = Random(seed)
    fight = Fight(random_encounter(game.id, random), seed)
    fight.typed = {"roll", "draw"} if seed % 2 else set()
    marks = [shown(fight)]
    for _ in random_play(fight, random, 40):
        marks[fight.cursor :] = [shown(fight)]
    copy = read_fight(write_fight(fight))
    for mark in reversed(marks):
        assert shown(copy) == mark, "Undo in a saved copy shows what never was."
        copy.undo()
    for mark in marks[1:]:
        copy.redo()
        assert shown(copy) == mark, "Redo in a saved copy shows what never was."
    for each in (fight, copy):
        each.play_out()
    assert shown(copy) == shown(fight), "A saved copy ends differently."


@_clause(seeds=40)
def the_gm_may_step_in_at_any_question(game: Game, seed: int) -> None:
    random = Random(seed)
    fight = Fight(random_encounter(game.id, random), seed)
    fight.typed = {"roll", "draw", "entered"} if seed % 3 else set()
    for _ in random_play(fight, random, 50, meddling=0.3):
        state, question = fight.state, fight.question
        for hp, one in zip(state.hp, fight.encounter.combatants, strict=True):
            assert 0 <= hp <= one.max_hp, f"{one.name} has {hp} of {one.max_hp} HP."
        if question and question.decision:
            move = fight.suggestion(question, state)
            assert Offer(move) in question.offers(state), f"Tactics choose the illegal {move}."
    fight.play_out()
    assert fight.state.over or fight.state.cycle > MAX_CYCLES, "The fight stops short of its end."


@_clause(seeds=30)
def it_honors_wounded_starts_reinforcements_and_goals(game: Game, seed: int) -> None:
    random, tactics = Random(seed), list(game.tactics)
    encounter = staged(random_encounter(game.id, random), random)
    _play_both_ways(encounter, seed, tactics[seed % len(tactics)])
    fight = Fight(encounter, seed)
    fight.play_out()
    state, kinds = fight.state, [event.kind for event in fight.events]
    for who in filter(state.can_still_arrive, state.awaited):
        # One who finds no room may have to wait.
        is_overdue = encounter[who].arrives < state.cycle and ARRIVED not in kinds
        assert not is_overdue, "Nobody arrives. Call `bring_in` as a cycle begins."
        assert not state.hp[who], "Someone has been healed before arriving."
    assert state.cycle <= (encounter.goal.hold_out or state.cycle), "Call `end_cycle` as a cycle ends."
    assert kinds.count(GOAL_DECIDED) == bool(state.goal_outcome), "The goal is decided, and play goes on."
    has_fallen = [
        not state.hp[w] and w not in state.awaited for w in map(encounter.who, encounter.goal.protect)
    ]
    assert state.goal_outcome or not any(has_fallen), "Call `judge` after looking for a winner."
    assert read_fight(write_fight(fight)).state == state, "A saved copy stands otherwise."

    fight = Fight(encounter, seed)
    for _ in random_play(fight, random, 20, meddling=0.2):
        assert fight.question is not RESTART, "A step goes otherwise when it is played again."
    fight.play_out()


@_clause(seeds=10)
def nothing_gives_away_the_hidden_or_the_late(game: Game, seed: int) -> None:
    random, guide, secret = Random(seed), guide_for(game.id), "Lurker"
    encounter = random_encounter(game.id, random)
    team = encounter.combatants[0].team
    sees = [who for who, one in enumerate(encounter.combatants) if one.team == team]
    who = random.choice([who for who in range(len(encounter.combatants)) if who not in sees])
    keys = {"hidden": True, "arrives": 2 if seed % 2 else None}
    fight = Fight(encounter.with_combatant(who, name=secret, **keys), seed)
    while fight.question and who in fight.state.hidden and fight.state.cycle < 5:
        shown = [guide.board(fight.state, sees, None), log_items(fight.events, fight.encounter, sees)]
        assert secret not in join(shown), "See to `is_shown` on the board, `who_facts` and `reveal`."
        fight.next()
    assert who in fight.state.hidden or REVEALED in [event.kind for event in fight.events]
