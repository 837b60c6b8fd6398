"""The encounter in a sheet. Every filled cell is used, kept as a note, or named in a message."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from itertools import groupby, islice
from typing import Any

from threefronts.rules.core.encounter import MAX_COMBATANTS, AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.game import Game
from threefronts.rules.core.keys import key_word, keys_of, write_record
from threefronts.rules.core.kinds import Text, shown
from threefronts.rules.core.registry import games
from threefronts.rules.files.document import read_document
from threefronts.rules.files.entries import Entry, Table
from threefronts.rules.files.header import Header
from threefronts.rules.files.headings import Match, group_kind, near_keys, sheet_keys
from threefronts.rules.files.records import Record
from threefronts.rules.files.report import Remarks, detailed, quoted, quoted_line
from threefronts.rules.files.settings_tab import SETTINGS
from threefronts.rules.files.side_tabs import ENCOUNTER, SideTabs
from threefronts.rules.files.skill_stock import SkillStock, is_built_in
from threefronts.rules.files.spellings import group_within, name_form
from threefronts.rules.files.tables import Layout
from threefronts.rules.files.tabs import Tab, chosen_tabs, game_for
from threefronts.rules.language import Catalog, comma

_ = Catalog(__name__)

_LONGEST_TITLE = 120
_MOST_LINES_QUOTED = 3

_GUESSED = _.later("These headings are read as keys: {items}.")
_UNFILLED = _.later("Set aside, as a title or a heading with nothing under it: {items}.")
_UNIFIED = _.later("Spellings of one name are taken as the same: {items}.")
_NUMBERED = _.later("Combatants with the same name are numbered: {items}.")


def read_sheet(
    layouts: Sequence[Layout],
    title: str,
    remarks: Remarks,
    required: Game | None,
    preferred: Game | None,
    draft: bool,
    side: str,
    open_encounter: AnyEncounter | None,
) -> AnyEncounter:
    if fault := next((one.grid.fault for one in layouts if one.grid.fault and one.grid.is_open), None):
        raise fault
    beside = SideTabs(layouts)
    game = (
        beside.game() or game_for(beside.others, required, preferred) or (beside and (required or preferred))
    )
    if not isinstance(game, Game):
        raise _no_header()
    defined = beside.skills(game, remarks)
    stock = SkillStock(game, defined, _lent(open_encounter, game, beside), remarks)
    settings = beside.settings(game, remarks)
    tabs = _tabs(beside.others, game, title, draft, side, remarks) if beside.others else []
    if len(layouts) == 1 and tabs:
        tabs[0].grid.tab = ""
    elif len(tabs) == 1 and len(beside.others) > 1:
        title = f"{title} ({tabs[0].grid.tab})"
    may_be_empty = draft and (defined or (beside and tabs))
    if not (records := _records(tabs, game, stock, remarks)) and not may_be_empty:
        raise InputError(_("There is nobody under the header. Add a row for each combatant."))
    _unify_groups(records, game, remarks)
    _number_namesakes(records, remarks)
    skills = stock.settle(record.values["skills"] for record in records if "skills" in record.values)
    printable = "".join(c for c in title if c.isprintable() or c == "\u3000")[:_LONGEST_TITLE]
    document = {"game": game.id, "title": printable, "skill": list(map(write_record, skills))} | settings
    return _encounter(records, game, document, draft)


def _lent(open_encounter: AnyEncounter | None, game: Game, beside: SideTabs) -> list[Any]:
    """A workbook that has tabs for a whole encounter means the built-in skill, where there is one."""
    if not open_encounter or open_encounter.game_id != game.id:
        return []
    skills = open_encounter.own_skills
    return [skill for skill in skills if not (beside and is_built_in(game, skill.name))]


def _tabs(
    layouts: Sequence[Layout], game: Game, title: str, draft: bool, side: str, remarks: Remarks
) -> list[Tab]:
    default_group = group_within(group_kind(game), title, game.players_group)
    # A list of the players' characters has no need to say whose they are.
    fallback = (side or game.players_group) if draft and game.players_group else ""
    return chosen_tabs([Tab(layout, game, default_group, fallback) for layout in layouts], remarks)


def _no_header() -> InputError:
    keys = keys_of(games()[0].combatant_type)
    some = comma().join(key_word(name, keys[name]) for name in dict.fromkeys([*islice(keys, 3), "hp"]))
    return InputError(_("No header was found. One row should name the columns: {keys} and so on.", keys=some))


def _records(tabs: Sequence[Tab], game: Game, stock: SkillStock, remarks: Remarks) -> list[Record]:
    for tab in tabs:
        for table in tab.tables:
            _remark_on_lines(table, tab.grid.tab, remarks)
    if sum(len(tab.entries) for tab in tabs) > MAX_COMBATANTS:
        raise InputError(_("At most {most} combatants are allowed.", most=MAX_COMBATANTS))
    for tab in tabs:
        with located(tab.grid.tab) if tab.grid.tab else nullcontext():
            for entry in tab.entries:
                _check_title(entry, game)
            for header in (header for table in tab.tables for header in table.headers):
                if (entries := [e for e in tab.entries if e.header is header]) or not tab.entries:
                    _check_header(header, entries, remarks)
    return [Record(entry, tab.grid, stock, remarks) for tab in tabs for entry in tab.entries]


def _remark_on_lines(table: Table, tab: str, remarks: Remarks) -> None:
    """A long run of lines, such as formulas filled down, is named by its ends."""
    numbered = enumerate(table.set_aside())
    for (why, _run), found in groupby(numbered, lambda each: (each[1][0], each[1][1].number - each[0])):
        lines = [line for _index, (_why, line) in found]
        runs = [lines] if len(lines) > _MOST_LINES_QUOTED else [[line] for line in lines]
        for run in runs:
            start = quoted_line(run[0])
            place = " ".join(filter(None, [tab, run[0].span(run[-1])]))
            remarks.add(why, detailed(place, start + "…" * (len(run) > 1)))


def _check_title(entry: Entry, game: Game) -> None:
    if title := entry.doubtful_title:
        ((at, cell),) = title.own.items()
        message = _.later(
            "“{value}” may be a note, or say whose the combatants after it are. "
            "Remove it, or give each of them a “{key}”."
        )
        word = key_word(game.group_key, sheet_keys(game)[game.group_key])
        with located(title.place(at)):
            raise InputError(message(value=shown(cell.text), key=word))


def _check_header(header: Header, entries: Sequence[Entry], remarks: Remarks) -> None:
    keys = sheet_keys(header.game)
    words = {name: key_word(name, key) for name, key in keys.items()}
    seen = set()
    for at in header.line.cells:
        with located(header.line.place(at)):
            if not (heading := header.headings.get(at)):
                if meant := next(_slips(header, at, entries), None):
                    message = _.later(
                        "Unknown key “{key}”. Did you mean “{word}”? If the column is your own, rename it."
                    )
                    raise InputError(message(key=shown(header.text(at)), word=words[meant]))
                if not any(at in line.cells for entry in entries for line in entry.lines):
                    remarks.add(_UNFILLED, quoted(shown(header.text(at))))
            elif (heading.key, heading.gauge) in seen and not header.gathers(heading.key):
                raise InputError(_("The key “{key}” is given twice.", key=words[heading.key]))
            else:
                seen.add((heading.key, heading.gauge))
                if heading.match == Match.GUESS:
                    remarks.add(_GUESSED, f"{quoted(header.text(at))} → {words[heading.key]}")
    if missing := [
        words[name] for name in header.missing if not (entries and all(e.cell(name) for e in entries))
    ]:
        with located(header.line.place()):
            raise InputError(_("The header lacks these columns: {keys}.", keys=comma().join(missing)))


def _slips(header: Header, at: int, entries: Sequence[Entry]) -> Iterator[str]:
    """The keys that an unknown column may be meant for: no other gives them, and its cells would do."""
    texts = [entry.lines[0].cells[at].text for entry in entries if at in entry.lines[0].cells]
    for name in near_keys(header.game, header.text(at)):
        takes_any = isinstance(sheet_keys(header.game)[name].kind, Text) or header.gathers(name)
        would_do = takes_any or any(header.suits(name, text) for text in texts)
        if name not in header.columns and name != "notes" and (would_do or name in header.missing):
            yield name


def _unify_groups(records: Sequence[Record], game: Game, remarks: Remarks) -> None:
    """`Red` and `red` are one, under the spelling that comes first."""
    first: dict[str, str] = {}
    for key in (game.group_key, *game.allied_by):
        for values in (record.values for record in records if key in record.values):
            typed, values[key] = values[key], first.setdefault(name_form(values[key]), values[key])
            if typed != values[key] and isinstance(sheet_keys(game)[key].kind, Text):
                remarks.add(_UNIFIED, f"{quoted(typed)} → {quoted(values[key])}")


def _number_namesakes(records: Sequence[Record], remarks: Remarks) -> None:
    sharing = Counter(record.name for record in records)
    for record in records:
        if sharing[record.name] > 1:
            record.values.setdefault("count", 1)
            remarks.add(_NUMBERED, record.name)


def _take_players(records: Sequence[Record], game: Game, stated: str) -> str:
    """The group whose rows are marked, or else that stated. The mark leaves the records."""
    marked = [record for record in records if record.values.pop("players", False)]
    groups = {group: record for record in marked if (group := record.values.get(game.group_key))}
    if len(rivals := {name_form(group): group for group in filter(None, [stated, *groups])}) > 1:
        message = _.later("Only one of these can be marked as the players: {groups}.")
        error = InputError(message(groups=comma().join(rivals.values())))
        error.places = [*groups.values()][-1].places("players")
        raise error
    return str(next(iter(groups), stated))


def _encounter(records: Sequence[Record], game: Game, rest: dict[str, Any], draft: bool) -> AnyEncounter:
    """`rest` is its document, but for the combatants."""
    players = _take_players(records, game, rest.get("players", ""))
    document = rest | {"players": players, "combatant": [record.values for record in records]}
    sources = records
    try:
        encounter = read_document(document, draft=True)
        if players and not draft:
            with located(str(ENCOUNTER)), located(str(SETTINGS["players"].label)):
                encounter.with_players(players)
        if not draft:
            sources = [record for record in records for _copy in range(record.values.get("count", 1))]
            game.check_whole(encounter)
    except InputError as error:
        if error.who is not None:
            error.places = sources[error.who].places(error.key)
        raise
    return encounter
