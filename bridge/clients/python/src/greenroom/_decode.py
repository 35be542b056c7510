"""From JSON objects to messages, checked against the dataclasses' own annotations."""

import reprlib
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin

from . import messages as m
from ._errors import ProtocolError

Reader = Callable[[Any], Any]


def decode(data: Any) -> m.Message | None:
    """The message, or None if its type is from a later release."""
    if not isinstance(data, dict) or not isinstance(name := data.get("type"), str):
        raise ProtocolError(f"expected an object with a type, and got {reprlib.repr(data)}")
    kind = m.CUES.get(str(data.get("do")), m.Custom) if name == "cue" else m.TYPES.get(name)
    if kind is None:
        return None
    try:
        message: m.Message = READERS[kind](data)
    except ValueError as error:
        raise ProtocolError(f"a bad {name} message: {error}") from None
    return message


def reader(hint: Any) -> Reader:
    """A function that converts JSON to `hint`, or raises ValueError."""
    origin, args = get_origin(hint), get_args(hint)
    if is_dataclass(hint):
        return record(hint)
    if origin is UnionType:
        return union([reader(arg) for arg in args])
    if origin is tuple:
        return sequence(reader(args[0]), None if args[-1] is ... else len(args))
    if origin is Mapping:
        return lambda value: expect(value, dict)
    if hint is float:
        return lambda value: expect(value, float, int)
    if hint is int:
        return whole
    return lambda value: expect(value, hint)


def expect(value: Any, *types: type) -> Any:
    # By exact type, because isinstance takes a flag for a number.
    if type(value) not in types:
        raise ValueError(f"expected {types[0].__name__}, and got {reprlib.repr(value)}")
    return value


def whole(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else expect(value, int)


def sequence(item: Reader, length: int | None) -> Reader:
    def read(value: Any) -> Any:
        items = tuple(map(item, expect(value, list)))
        if length not in (None, len(items)):
            raise ValueError(f"expected {length} items, and got {len(items)}")
        return items

    return read


def union(choices: list[Reader]) -> Reader:
    def read(value: Any) -> Any:
        complaints = []
        for choice in choices:
            try:
                return choice(value)
            except ValueError as error:
                complaints.append(str(error))
        raise ValueError(complaints[0])

    return read


def record(kind: Any) -> Reader:
    readers = [(field, field.name.rstrip("_"), reader(field.type)) for field in fields(kind)]

    def read(value: Any) -> Any:
        data, found = expect(value, dict), {}
        for field, key, convert in readers:
            if key in data:
                try:
                    found[field.name] = convert(data[key])
                except ValueError as error:
                    raise ValueError(f"{key}: {error}") from None
            elif field.default is MISSING and field.default_factory is MISSING:
                raise ValueError(f"{key} is missing")
        return kind(**found)

    return read


READERS = {kind: reader(kind) for kind in (*m.TYPES.values(), *m.CUES.values(), m.Custom)}
