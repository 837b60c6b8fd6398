"""How the tests read what a stored thing shows. Only this file uses names that the docs do not give."""

import hashlib
import json
import re
import tomllib
from itertools import filterfalse, takewhile
from operator import eq

from bs4 import BeautifulSoup

from tests.support.tabs import Browser
from threefronts.book.house import load_book
from threefronts.rules.grail.rulings import OWN_RULE
from threefronts.rules.language import fill, language
from threefronts.widgets.cards.playing_cards import card_chips
from threefronts.widgets.course.progress import CourseProgress
from threefronts.widgets.course.rulings import RulingsSheet
from threefronts.widgets.edition import EDITION
from threefronts.widgets.fight.first_fight import FirstFight
from threefronts.widgets.fight.table import FightTable
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.markup import join
from threefronts.widgets.narration import log_items
from threefronts.widgets.prep.desk import PrepDesk

_WIDGETS = {
    "fight": [FightTable],
    "first-fight": [FirstFight, CourseProgress],
    "prep": [PrepDesk],
    "rulings": [RulingsSheet],
}
_PARTS = {
    "title": ".tf-fight-title",
    "board": ".tf-fight-board",
    "log": "[role=log] li",
    "question": ".tf-fight-asked",
    "rulings": ".tf-rulings-notice .tf-chip",
    "fault": "[data-key=fault] p",
    "players": "select[data-act*=pick_players] option[selected]",
    "done": "li.tf-course-done a",
    "changed": ".tf-course-changed [aria-pressed=true]",
    "problem": ".tf-problem",
}
_SHELF_ACTIONS = {"fight": (["open_drawer", "fights"], "reopen"), "prep": (["browse"], "open_earlier")}
_AS_MANY = {"as many": "{}", "同じ枚数": "{}", "같은 수만큼": "{} 카드를"}
_ACTION_VALUE = r" (-?\d+)(?=[,.、。])"
_REWORDINGS = {
    "Fighter and thief skills": "The game's own skills",
    "戦士と盗賊のスキル": "ゲーム本来のスキル",
    "전사와 도적 스킬": "게임 본래의 스킬",
    "The stand-in attack check": "The attack check",
    "攻撃判定の代用ルール": "攻撃判定",
    "공격 판정의 대체 규칙": "공격 판정",
    "대체 규칙의 대미지": "명중 시의 대미지",
    r" \(stand-in\)=|（代用）=|\(대체 규칙\)=": "=",
    r"(?<=[\d.。]) (stand-in|代用|대체 규칙)": "",
    "by action value.*": lambda line: re.sub(_ACTION_VALUE, r" (\1)", line[0]),
    "行動値による行動順.*": lambda line: re.sub(_ACTION_VALUE, r"（\1）", line[0]),
    "행동치에 따른 행동 순서.*": lambda line: re.sub(_ACTION_VALUE, r"(\1)", line[0]),
    r"loses (\d+) HP to poison, and has (\d+) left.*": r"takes \1 damage, and has \2 HP left. Effects",
    r"は毒で体力を(\d+)点.*?(\d+)）。 状態異常": r"に\1点のダメージ（残り体力\2）。 効果",
    r"중독으로 체력 (\d+). 잃습니다.(.*) 상태 이상": r"\1 대미지를 받습니다.\2 효과",
    "^(.*) is bound and loses this turn.*": r"Bound: \1 loses a turn. Effects",
    "^(.*)は束縛でこのターンを失った.*": r"束縛：\1はターンを失う。 効果",
    "^(.*) 속박되어 이번 턴을.*": r"속박: \1 턴을 잃는다. 효과",
}
"""In order: a pattern in the release's text, and today's words for it."""
_ADDED_TO_BOARDS = (
    "The free weapon attack and basic curse are this book's ruling.",
    "コストなしの武器攻撃と通常の呪いは、本書の裁定です。",
    "코스트가 없는 무기 공격과 기본 주술은 이 책의 재정입니다.",
)
_ADDED_TO_LOGS = re.compile(
    r"(Poisoned|Dazed|毒|朦朧|중독|몽롱)[:：]|.*(is rid of Bound|「束縛」が解けた|“속박” 상태가 풀렸다)"
)
"""The release did not name a status as it worked, and told of its end in the same line."""
_BONUSES = re.compile(r" (Included: |内訳：|포함된 보정: ).*?\d[.。]")
"""The release did not say which skills a card's bonus came from."""
_LATER_RULINGS = {"last_cover": "allowed", "attack_ties": "miss"} | dict.fromkeys(OWN_RULE, "stand-in")


def reworded(recorded):
    """A recorded log, or what a page showed, in today's words."""
    if isinstance(recorded, dict):
        return {name: part if name == "document" else reworded(part) for name, part in recorded.items()}
    if isinstance(recorded, list):
        return list(map(reworded, recorded))
    for then, today in _REWORDINGS.items():
        recorded = re.sub(then, today, recorded)
    return recorded


_HEALS = {
    "en": "{name} regains {healed} HP from {skill}, and has {result}. Skills and Noble Phantasms",
    "ja": "{name}は「{skill}」でHPを{healed}点回復。HPは{result}になった。 スキルと宝具",
    "ko": "{name:이/가} {skill:으로/로} HP를 {healed} 회복합니다. 현재 HP는 {result}입니다. 스킬과 보구",
}


def _told(event, encounter, everyone):
    """The corpus has a Grail War heal, which is now an effect, in one line of its own wording."""
    if event.rule != "grail.effects":
        return [_BONUSES.sub("", item.striptags()) for item in log_items([event], encounter, everyone)]
    if event.kind == "effect-used":
        return []
    names = {
        "name": encounter[event.facts["target"]].name,
        "skill": encounter.skill_label(event.facts["skill"]),
    }
    return [fill(_HEALS[language()], event.facts | names)]


def _with_exchanges_joined(events, lines):
    """The corpus has the cards that an exchange draws, which are a secret, in the exchange's own line."""
    joined = []
    for event, told in zip(events, lines, strict=True):
        if (event.kind, event.rule) == ("take", "cards.exchange"):
            for as_many, these in _AS_MANY.items():
                joined[-1] = joined[-1].replace(
                    as_many, these.format(card_chips(event.facts["cards"]).striptags())
                )
        else:
            joined += filterfalse(_ADDED_TO_LOGS.match, told)
    return joined


class Onlooker:
    """Follows one fight, and sees everyone's hands."""

    def __init__(self, fight):
        self.fight = fight
        self._everyone = range(len(fight.encounter.combatants))
        self._events, self._lines = [], []

    def log(self):
        # Telling is slow, so only the events that differ from those last told are told.
        events = self.fight.events
        same = len(list(takewhile(bool, map(eq, events, self._events))))
        self._events = events
        self._lines[same:] = (_told(event, self.fight.encounter, self._everyone) for event in events[same:])
        return _with_exchanges_joined(events, self._lines)

    def board(self):
        fight, question = self.fight, self.fight.question
        active = question.who if question and question.who >= 0 else None
        return join(guide_for(fight.encounter.game_id).board(fight.state, self._everyone, active)).striptags()

    def figures(self):
        """The part of a mark that needs no drawing."""
        state, question = self.fight.state, self.fight.question
        return {
            "hp": list(state.hp),
            "cycle": state.cycle,
            "over": state.over,
            "winner": state.winner,
            "fallen": list(state.fallen),
            "step": self.fight.step,
            "question": question and [question.kind, question.purpose, question.who],
        }

    def mark(self):
        """What the fight shows at its cursor, as one of the corpus's `marks`."""
        digest = hashlib.sha256(self.board().encode()).hexdigest()[:10]
        return self.figures() | {"board": digest, "lines": len(self.log())}


def parts_of(html):
    """The text of each part that a page's widgets show, as in the corpus's `shows`."""
    soup = BeautifulSoup(html, "html.parser")
    for added in soup.find_all(string=_ADDED_TO_BOARDS):
        added.extract()
    found = {name: soup.select(selector) for name, selector in _PARTS.items()}
    texts = {
        name: [_BONUSES.sub("", " ".join(e.get_text().split())) for e in parts]
        for name, parts in found.items()
        if parts
    }
    return {name: list(filterfalse(_ADDED_TO_LOGS.match, parts)) for name, parts in texts.items()}


class Page:
    """A page's widgets, greeted by a browser that holds `local` and `session`."""

    def __init__(self, address, local=(), session=(), fragment=""):
        game_id, self._name = address.split("/")
        browser = Browser()
        browser.local.update(local)
        self._tabs = [browser.tab() for _widget in _WIDGETS[self._name]]
        for tab, widget in zip(self._tabs, _WIDGETS[self._name], strict=True):
            tab.session.update(session)
            tab.open(widget(game_id), fragment=fragment)
        self._tab = self._tabs[0]
        self.storage = browser.local, self._tab.session

    def shows(self):
        parts = parts_of("".join(tab.panel.html for tab in self._tabs))
        if self._name == "prep":
            self._tab.do("save_as", "toml")
            # It is written in today's format, whose number the corpus does not have.
            parts["document"] = tomllib.loads(self._tab.downloads.popitem()[1].decode()) | {"format": 1}
            for name, as_then in _LATER_RULINGS.items():
                assert parts["document"].get("rulings", {}).pop(name, as_then) == as_then
            # That release's files did not hold the players, so the corpus has them as the picker's choice.
            assert parts.get("players", [None]) == [parts["document"].pop("players", None)]
        return parts

    def earlier(self):
        """Open each fight or encounter that the page lists, and give what it shows."""
        lists, opens = _SHELF_ACTIONS[self._name]
        self._tab.do(*lists)
        buttons = BeautifulSoup(self._tab.panel.html, "html.parser").select(f"[data-act*={opens}]")
        for button in buttons:
            self._tab.do(*json.loads(button["data-act"]))
            yield self.shows()


def open_edition(folder, monkeypatch):
    """Put the widgets under a GM's edition, and give its title and the addresses of its own pages."""
    book = load_book(folder)
    for name, value in vars(book.edition).items():
        monkeypatch.setattr(EDITION, name, value)
    return book.title, [page.address for page in book.pages if page.own]
