"""The code of a twin as it is being written, and the removal of what nothing uses."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import TypeAlias

Block: TypeAlias = "list[str | tuple[str, Block]]"
"""Simple statements, and headers such as `if x` with their bodies."""

_ACTS = re.compile(r"[\w)\]]\(|:=| = |\(yield ")
_LOCAL = re.compile(r"\b_\d+_\w*")
_STORE = re.compile(r"(_\d+_\w*) = (.*)")


def acts(expression: str) -> bool:
    """Whether it calls or assigns anything. If not, it need be worked out only for its value."""
    return bool(_ACTS.search(expression))


def pruned(block: Block) -> Block:
    """Without the values that only a dropped note used."""
    reads: Counter[str] = Counter()
    for line in written(block):
        store = _STORE.match(line.lstrip())
        reads.update(_LOCAL.findall(store[2] if store else line))
    return _pruned(block, reads)


def _pruned(block: Block, reads: Counter[str]) -> Block:
    kept: Block = []
    for line in reversed(block):
        if isinstance(line, str):
            if (store := _STORE.match(line)) and not reads[store[1]] and not acts(store[2]):
                reads.subtract(_LOCAL.findall(store[2]))
                continue
            kept.append(line)
            continue
        header, body = line[0], _pruned(line[1], reads)
        if header == "try" and not body:
            kept.pop()
            continue
        has_else = bool(kept) and kept[-1][0] == "else"
        if body or (header != "else" and (has_else or acts(header) or not header.startswith("if "))):
            kept.append((header, body))
        else:
            reads.subtract(_LOCAL.findall(header))
    return kept[::-1]


def written(block: Block, indent: str = "") -> Iterator[str]:
    for line in block or ["pass"]:
        if isinstance(line, str):
            yield indent + line
        else:
            yield f"{indent}{line[0]}:"
            yield from written(line[1], indent + " ")
