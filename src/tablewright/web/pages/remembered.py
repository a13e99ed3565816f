"""`functools.cached_property`, without its lock.

Before Python 3.12 all the instances of a class share that lock, so one table's slow read would hold up every
other table's page.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class remembered(Generic[T]):
    def __init__(self, method: Callable[[Any], T]) -> None:
        self._method = method

    def __get__(self, instance: object, owner: type | None = None) -> T:
        value = vars(instance)[self._method.__name__] = self._method(instance)
        return value
