"""What readers produce: usages and documents as they stand in a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from senseweave.text.tokens import Form


@dataclass(frozen=True, slots=True)
class Record:
    """A usage, with what methods may not see: its id, its gold senses and its other columns."""

    word: str
    text: str
    place: str = ""
    """The file and line, for errors and citations."""
    id: str = ""
    start: int | None = None
    end: int | None = None
    senses: Mapping[str, float] = field(default_factory=dict)
    """Gold senses and their weights. Scores that take one sense take the first of the heaviest."""
    period: str = ""
    translation: str = ""
    document: str = ""
    lookup: str = ""
    """The word to find in the text, such as `bar.n`, where `word` is a name such as `bar_nn`."""
    definition: str | None = None
    """The gloss of a row whose sense is given, as in a dictionary, rather than gold."""
    within: tuple[int, int] | None = None
    """The characters among which to look for the word, where it has no offsets."""
    extra: Mapping[str, str] = field(default_factory=dict)

    @property
    def sense(self) -> str:
        return max(self.senses, key=self.senses.__getitem__, default="")


class GivenToken(NamedTuple):
    """A token that comes with its corpus."""

    form: Form
    """An empty lemma is left to the analyzer."""
    space_after: bool = False
    sense: str = ""
    head: int | None = None
    """How many tokens later (or, if negative, earlier) its syntactic head is."""
    relation: str = ""


@dataclass(frozen=True, slots=True)
class Document:
    """A text of a corpus: either raw `text`, or `sentences` of tokens."""

    id: str
    text: str = ""
    place: str = ""
    title: str = ""
    date: str = ""
    period: str = ""
    sentences: Sequence[Sequence[GivenToken]] = ()
    translation: str = ""
    attributes: Mapping[str, str] = field(default_factory=dict)
    """Anything else that is known of it, such as its genre or year. Methods never see these."""
