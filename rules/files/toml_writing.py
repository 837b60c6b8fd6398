"""TOML for a GM to edit: table by table, since tomli-w goes by length alone in what it puts inline."""

from collections.abc import Mapping
from itertools import starmap
from typing import Any

_RECORDS = ("member", "combatant", "skill", "status")


def toml_text(document: Mapping[str, Any], within: str = "") -> str:
    """An encounter's or an adventure's. `within` leads each heading, as "encounter." does."""
    import tomli_w

    values = dict(document)
    encounters = values.pop("encounter", [])
    records = {heading: values.pop(heading, []) for heading in _RECORDS}
    for skill in list(records["skill"]):
        if skill.pop("is_status", False):
            records["status"].append(skill)
            records["skill"].remove(skill)
    tables = {name: values.pop(name) for name in list(values) if isinstance(values[name], dict)}
    parts = [tomli_w.dumps(values)]
    parts += (f"[{within}{name}]\n{tomli_w.dumps(table)}" for name, table in tables.items())
    for heading in records:
        parts += (f"[[{within}{heading}]]\n" + "".join(starmap(_entry, r.items())) for r in records[heading])
    parts += ("[[encounter]]\n" + toml_text(each, "encounter.") for each in encounters)
    return "\n".join(parts)


def _entry(name: str, value: Any) -> str:
    import tomli_w

    if not (isinstance(value, list) and value and isinstance(value[0], dict)):
        return tomli_w.dumps({name: value})
    rows = (", ".join(tomli_w.dumps(table).removesuffix("\n").split("\n")) for table in value)
    return "".join([f"{name} = [\n", *(f"    {{ {row} }},\n" for row in rows), "]\n"])
