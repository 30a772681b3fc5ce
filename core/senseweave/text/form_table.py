"""The distinct forms of a corpus, stored so that a search unpacks only those that it meets."""

import itertools
import sys
import zlib
from array import array
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

import numpy as np

from senseweave.base.arrays import Ints
from senseweave.text.tokens import Form, search_key

FIELDS = len(Form._fields)


def packed_forms(forms: Collection[Sequence[str]]) -> dict[str, bytes]:
    fields = list(itertools.chain.from_iterable(forms))
    filed = sorted(_hashed(key) << 32 | number for number, form in enumerate(forms) for key in _keys(form))
    return {
        "forms": "".join(fields).encode(),
        "form bounds": np.cumsum([0, *map(len, fields)], dtype="<i8").tobytes(),
        "form keys": np.array(filed, dtype="<u8").tobytes(),
    }


class FormTable:
    def __init__(self, read: Callable[[str], bytes]) -> None:
        """`read` gives the parts that `packed_forms` made."""
        bounds = np.frombuffer(read("form bounds"), dtype="<i8")
        self._size = len(bounds) // FIELDS
        self._unpacked = _Unpacked(read("forms").decode(), bounds)
        # Sorted, with the hash of a key in the upper half and the number of a form in the lower.
        self._filed = np.frombuffer(read("form keys"), dtype="<u8")

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, number: int) -> Form:
        return self._unpacked[number]

    def at(self, numbers: Ints) -> Sequence[Form]:
        return _Forms(array("i", numbers.astype(np.intc).tobytes()), self._unpacked.__getitem__)

    def with_key(self, key: str) -> list[int]:
        """The forms whose lemma, dictionary spelling or surface has this search key."""
        lowest = _hashed(key) << 32
        limits = np.array([lowest, lowest | 0xFFFFFFFF], dtype=np.uint64)
        first, stop = np.searchsorted(self._filed, limits)
        return [number for number in (self._filed[first:stop] - limits[0]).tolist() if key in _keys(self[number])]


class _Unpacked(dict[int, Form]):
    def __init__(self, text: str, bounds: Ints) -> None:
        self._text, self._bounds = text, bounds

    def __missing__(self, number: int) -> Form:
        text, (a, b, c, d, e, f) = self._text, self._bounds[FIELDS * number : FIELDS * (number + 1) + 1].tolist()
        form = self[number] = Form(text[a:b], text[b:c], text[c:d], sys.intern(text[d:e]), sys.intern(text[e:f]))
        return form


class _Forms(Sequence[Form]):
    """A document's tokens, of which most are never looked at. Its slices are lists, and it travels as one."""

    __slots__ = ("_numbers", "_form")

    def __init__(self, numbers: "array[int]", form: Callable[[int], Form]) -> None:
        self._numbers, self._form = numbers, form

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, place: Any) -> Any:
        if type(place) is slice:
            return list(map(self._form, self._numbers[place]))
        return self._form(self._numbers[place])

    def __iter__(self) -> Iterator[Form]:
        return map(self._form, self._numbers)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def _keys(form: Sequence[str]) -> set[str]:
    return set(map(search_key, form[:3]))


def _hashed(key: str) -> int:
    return zlib.crc32(key.encode(errors="replace"))
