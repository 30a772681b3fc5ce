"""The distinct forms of a corpus, stored so that a search unpacks only those that it meets."""

import itertools
import zlib
from collections.abc import Callable, Collection, Sequence
from functools import cached_property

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
        self._read = read
        self._bounds = np.frombuffer(read("form bounds"), dtype="<i8")
        self._forms = np.empty(len(self._bounds) // FIELDS, dtype=object)
        self._is_unpacked = np.zeros(len(self._forms), dtype=bool)

    def __len__(self) -> int:
        return len(self._forms)

    def __getitem__(self, number: int) -> Form:
        return self.at(np.array([number]))[0]

    def at(self, numbers: Ints) -> list[Form]:
        self.unpack(numbers)
        forms: list[Form] = self._forms[numbers].tolist()
        return forms

    def unpack(self, numbers: Ints) -> None:
        missing = numbers[~self._is_unpacked[numbers]]
        if not len(missing):
            return
        missing, text = np.unique(missing), self._text
        bounds = self._bounds[FIELDS * missing[:, None].astype(np.intp) + np.arange(FIELDS + 1)].tolist()
        forms = (Form(text[a:b], text[b:c], text[c:d], text[d:e], text[e:f]) for a, b, c, d, e, f in bounds)
        self._forms[missing] = np.fromiter(forms, dtype=object, count=len(missing))
        self._is_unpacked[missing] = True

    def with_key(self, key: str) -> list[int]:
        """The forms whose lemma, dictionary spelling or surface has this search key."""
        lowest = _hashed(key) << 32
        limits = np.array([lowest, lowest | 0xFFFFFFFF], dtype=np.uint64)
        first, stop = np.searchsorted(self._filed, limits)
        numbers = (self._filed[first:stop] - limits[0]).astype(np.intp)
        return [number for number, form in zip(numbers.tolist(), self.at(numbers), strict=True) if key in _keys(form)]

    @cached_property
    def _text(self) -> str:
        return self._read("forms").decode()

    @cached_property
    def _filed(self) -> Ints:
        """Sorted: the hash of a key in the upper half, and the number of a form in the lower."""
        return np.frombuffer(self._read("form keys"), dtype="<u8")


def _keys(form: Sequence[str]) -> set[str]:
    return set(map(search_key, form[:3]))


def _hashed(key: str) -> int:
    return zlib.crc32(key.encode(errors="replace"))
