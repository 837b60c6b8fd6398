"""Results that are worked out once. Rule code only marks the function, and never keeps a cache itself."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

DEEPEST_INDEX = 3
"""With more arguments, nested dicts take so much room that one dict of tuples is quicker."""
_MOST_INDEXED = 50_000

_remembered: dict[int, Any] = {}
_indexes: list[dict[Any, Any]] = []
_entries = count()


def remembered(function: Function, most: int = 4096) -> Function:
    """For a function whose arguments and result never change, unless a formula does."""
    cached = lru_cache(maxsize=most)(function)
    _remembered[id(cached)] = cached
    return cast(Function, cached)


def is_remembered(function: object) -> bool:
    return id(function) in _remembered


def indexed(function: Callable[..., Any], places: Sequence[int]) -> tuple[dict[Any, Any], Callable[..., Any]]:
    """For twins: results as `index[a][b]` by the arguments at `places`, and the call that fills a gap."""
    index: dict[Any, Any] = {}
    _indexes.append(index)

    def fill(*arguments: object) -> object:
        result, level = function(*arguments), index
        if not next(_entries) % _MOST_INDEXED:
            _forget_indexes()
        keys = [arguments[place] for place in places]
        *outer, last = keys if len(keys) <= DEEPEST_INDEX else [tuple(keys)]
        for key in outer:
            level = level.setdefault(key, {})
        level[last] = result
        return result

    return index, fill


def _forget_indexes() -> None:
    for index in _indexes:
        index.clear()


def forget_all() -> None:
    _forget_indexes()
    for function in _remembered.values():
        function.cache_clear()
