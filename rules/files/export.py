"""An encounter as a file to keep, to edit in a spreadsheet, or to take to an online table."""

import csv
import io
import re
from dataclasses import replace
from typing import Any, NamedTuple

from threefronts.rules.core.arguments import one_of
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.keys import Key, key_word, keys_of
from threefronts.rules.core.kinds import Names, Text
from threefronts.rules.core.players import group_label
from threefronts.rules.core.registry import game_of
from threefronts.rules.files.delimited import guarded
from threefronts.rules.files.document import write_document
from threefronts.rules.files.examples import with_examples
from threefronts.rules.files.headings import sheet_keys
from threefronts.rules.files.look_alikes import look_alikes
from threefronts.rules.files.pieces import ccfolia_character, udonarium_archive
from threefronts.rules.files.rows import cell_value, combatant_columns, combatant_rows
from threefronts.rules.files.toml_writing import toml_text
from threefronts.rules.language import Catalog, comma
from threefronts.rules.samples import library_encounters, sample

__all__ = ["Export", "ccfolia_character", "export", "template"]

_ = Catalog(__name__)

_LONGEST_FILENAME = 60


class Export(NamedTuple):
    filename: str
    content: bytes
    left_out: list[str]
    """A sentence for each thing that the format cannot hold."""


def export(encounter: AnyEncounter, to: str) -> Export:
    """`to` is "toml", "xlsx", "csv", "ccfolia" or "udonarium"."""
    game = game_of(encounter)
    stem = file_stem(encounter.title) or game.id
    match one_of(to, ("toml", "xlsx", "csv", "ccfolia", "udonarium")):
        case "toml":
            return Export(f"{stem}.toml", toml_text(write_document(encounter)).encode(), [])
        case "xlsx":
            from threefronts.rules.files.workbook_export import workbook_of

            return Export(f"{stem}.xlsx", workbook_of(encounter), _left_out_of_any_sheet(encounter))
        case "csv":
            # Without the byte-order mark, Excel garbles Japanese and Korean.
            return Export(f"{stem}.csv", _csv(encounter).encode("utf-8-sig"), _left_out_of_csv(encounter))
        case "ccfolia":
            lines = (ccfolia_character(encounter, who) + "\n" for who in range(len(encounter.combatants)))
            return Export(f"{stem}.txt", "".join(lines).encode(), [])
        case _:
            return Export(f"{stem}.zip", udonarium_archive(encounter), [])


def file_stem(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower())[:_LONGEST_FILENAME].strip("-")


def template(game_id: str, to: str = "csv") -> Export:
    """A sheet with every column, and a sample encounter's rows to type over. `to` is "csv" or "xlsx"."""
    easiest = replace(sample(game_id, next(iter(library_encounters(game_id)))), title="")
    if one_of(to, ("csv", "xlsx")) == "xlsx":
        # A workbook names the players on another tab, where a faction that is typed over would stay behind.
        easiest = with_examples(replace(easiest, players=game_of(easiest).players_group or ""))
    return Export(f"{game_id}-template.{to}", export(easiest, to).content, [])


def _csv(encounter: AnyEncounter) -> str:
    game = game_of(encounter)
    columns = list(combatant_columns(game))
    if "players" in sheet_keys(game):
        columns.insert(columns.index(game.group_key) + 1, "players")
    keys = {name: sheet_keys(game)[name] for name in columns}
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(key_word(name, key) for name, key in keys.items())
    for values in combatant_rows(encounter):
        writer.writerow(_cell(key, values[name]) for name, key in keys.items())
    return text.getvalue()


def _cell(key: Key, value: Any) -> str:
    written = cell_value(key, value)
    if isinstance(written, bool):
        return str(written).lower()
    return guarded(str(written)) if isinstance(key.kind, Text | Names) else str(written)


def _left_out_of_csv(encounter: AnyEncounter) -> list[str]:
    sentences = []
    if rulings := write_document(encounter).get("rulings"):
        keys = keys_of(game_of(encounter).rulings_type)
        names = comma().join(key_word(name, keys[name]) for name in rulings)
        sentences.append(_("CSV leaves out the rulings ({names}). TOML and xlsx keep them.", names=names))
    if encounter.goal:
        sentences.append(_("CSV leaves out the goal. TOML and xlsx keep it."))
    if encounter.own_skills:
        names = comma().join(skill.name for skill in encounter.own_skills)
        message = _.later("CSV leaves out what the file's own skills do ({names}). TOML and xlsx keep that.")
        sentences.append(message(names=names))
    if game_of(encounter).players_group and (players := write_document(encounter).get("players")):
        message = _.later("CSV leaves out who the players are ({group}). TOML and xlsx keep that.")
        sentences.append(message(group=group_label(encounter, players)))
    return sentences + _left_out_of_any_sheet(encounter)


def _left_out_of_any_sheet(encounter: AnyEncounter) -> list[str]:
    names = comma().join(look_alikes(encounter))
    return [_("A sheet does not tell these apart: {names}. TOML does.", names=names)] if names else []
