"""Results that are worked out once. Rule code only marks the function, and never keeps a cache itself."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_forgetters: list[Callable[[], None]] = []


def remembered(function: Function, most: int = 4096) -> Function:
    """For a function whose arguments and result never change, unless a formula does."""
    cached = lru_cache(maxsize=most)(function)
    _forgetters.append(cached.cache_clear)
    return cast(Function, cached)


def forget_all() -> None:
    for forget in _forgetters:
        forget()
