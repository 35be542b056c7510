"""From a method's arguments to what the json module can write. None stays None."""

from collections.abc import Iterable, Mapping
from typing import Any


def number(value: float | None) -> float | None:
    # `float` admits NumPy's numbers, which the json module does not.
    return None if value is None else float(value)


def vector(numbers: Iterable[float] | None) -> list[float] | None:
    return None if numbers is None else [float(value) for value in numbers]


def names(words: Iterable[str] | None) -> list[str] | None:
    if isinstance(words, str):
        raise TypeError(f"abilities are a list, as in [{words!r}]")
    return None if words is None else list(words)


def mapping(values: Mapping[str, Any] | None) -> dict[str, Any] | None:
    return None if values is None else dict(values)
