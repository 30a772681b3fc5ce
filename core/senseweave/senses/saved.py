"""The saved result of `induce`: plain JSON with a format version. docs/formats.md describes it."""

import gzip
import json
import string
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from senseweave.base import limits
from senseweave.base.errors import InputError
from senseweave.base.files.sources import single_source
from senseweave.senses.migration import MIGRATIONS

RESULT_FILE = "result.json.gz"
RESULT_VERSION = 3
SUBSENSE_LETTERS = string.ascii_lowercase

Kind = Literal["sense", "phrase", "name", "spelling", "other-pos", "unclear"]
"""What a group of usages is. A word's groups come in this order."""
Verdict = Literal["", "accepted", "rejected", "known"]
"""What a lexicographer says of a candidate. `known` means that it is one of the dictionary's senses."""

M = TypeVar("M", bound=BaseModel)


class Stored(BaseModel):
    model_config = ConfigDict(defer_build=True)


class SavedUsage(Stored):
    """One of the usages that were clustered, or that were added to show a rare group."""

    id: str
    sense: int
    text: str
    start: int
    end: int
    before: str = ""
    after: str = ""
    """More of the document on each side of `text`, for tagging."""
    translation: str = ""
    source: str = ""
    title: str = ""
    date: str = ""
    period: str = ""
    gold: str = ""
    copies: int = 1
    """How often it occurs, if it is repeated boilerplate."""
    typicality: float = 0
    """From 0, the least typical of its sense, to 1."""
    x: float = 0
    y: float = 0
    leaf: int = 0
    subsense: int = 0
    """Its number within the sense, or 0 for none."""
    kind: Kind = "sense"
    phrase: str = ""
    """The name or phrase that it is part of."""
    mark: str | None = None
    """If it was set apart, the key by which `tag` recognizes others of that name, phrase or part of speech."""
    collocations: list[tuple[str, str]] = []
    """Each relation, and the word that stands in it."""
    attributes: dict[str, str] = {}
    merit: float = 0
    """How good an example it makes, from 0 to 1."""
    novelty: float | None = None
    """The probability that none of the dictionary's senses fits it."""
    rival: int = 0
    """The number of the next nearest sense, or 0 for none."""
    nearby: dict[str, int] | None = None
    """The telling words near it, and how many tokens away each is. Results before version 3 lack these."""
    is_described: bool = True
    """False for an assigned usage that is here because of a decision. It has no collocations or place on the map."""

    @property
    def citation(self) -> str:
        return "; ".join(filter(None, [self.title, self.date, self.source]))


class Collocate(Stored):
    relation: str
    word: str
    count: int
    """Among the sense's saved usages."""
    log_dice: float


class Subsense(Stored):
    number: int
    name: str
    size: int
    key: str = ""
    definition: str = ""
    pos: str = ""
    chosen: list[str] = []
    """These four are as for a `Sense`, and come from decisions."""


class Sense(Stored):
    """A top-level group of usages, which is a sense unless `kind` says otherwise."""

    number: int
    name: str
    size: int
    """Distinct usages, whether clustered or assigned afterwards."""
    share: float
    kind: Kind = "sense"
    pos: str = ""
    synonyms: list[str] = []
    pattern: str = ""
    """Its most typical combination, such as `run a story`."""
    gloss: "DictionaryEntry | None" = None
    """The dictionary's nearest sense."""
    subsenses: list[Subsense] = []
    sketch: list[Collocate] = []
    spread: dict[str, dict[str, int]] = {}
    """For each attribute of the documents, how many of all its usages have each value."""
    collocates: list[str] = []
    features: dict[str, list[str]] = {}
    cohesion: dict[str, float] = {}
    """For each view: by how many standard deviations its usages are nearer each other than to the rest."""
    merges_won: dict[str, int] = {}
    stability: float | None = None
    typical: list[str] = []
    borderline: list[str] = []
    """Both hold usage ids."""
    link: "Link | None" = None

    # The rest are filled in when decisions are applied.
    key: str = ""
    """A name for it that outlasts edits, unlike its number."""
    colour: int = 0
    """A number from 1 that reordering leaves alone."""
    definition: str = ""
    chosen: list[str] = []
    """The ids of the examples that were chosen for it."""
    verdict: Verdict = ""
    verdict_entry: str = ""
    """For `known`, the id of the dictionary's sense."""
    is_edited: bool = False
    """Whether its usages are no longer those that were found. If so, what only clustering can tell is withheld."""


class Link(Stored):
    """What `novel` found out about a sense."""

    entry: str
    """The id of its dictionary sense, or a fresh id."""
    is_new: bool
    novelty: float
    nearest: str = ""
    """The id of the dictionary sense that it is most like."""
    periods: dict[str, int] = {}
    change: str = ""
    """`gained`, `lost` or empty."""
    confidence: float | None = None
    """The mean probability that its usages have the sense `nearest`."""
    own_entry: "DictionaryEntry | None" = None
    """For a phrase, another spelling or another part of speech: where the dictionary lists it."""


class DictionaryEntry(Stored):
    id: str
    gloss: str
    examples: list[str] = []
    headword: str = ""
    """Only if it is not the word itself."""
    fitting: int | None = None
    """How many of the usages that `novel` read may have this sense. At 0, the corpus does not show it."""


class Branch(Stored):
    """One of the last merges, between the clusters that hold leaves `first` and `second`."""

    first: int
    second: int
    score: float
    view: str


class WordSenses(Stored):
    word: str
    lookup: str
    pos: str
    occurrences: int
    """All usages, with repeats."""
    senses: list[Sense]
    usages: list[SavedUsage]
    branches: list[Branch] = []
    method: dict[str, Any] | None = None
    """The pipeline that a selection kept for this word."""
    entries: list[DictionaryEntry] = []
    lacks_entry: bool = False
    """Whether `novel` found no entry for it, so that its senses have no links."""
    change: float | None = None
    clustered: int = 0
    """How many usages the sample held."""
    is_capped: bool = False
    """Whether `max_usages` may have left usages out, so that all counts are those of a sample."""
    frequencies: dict[str, float] = {}
    """Each collocate's frequency in as much of the corpus as the saved usages stand for."""
    repeats: dict[str, str] = {}
    """From the id of each repeat to that of the usage that stands for it."""
    is_provisional: bool = False
    """Whether these are a workbench's quick first senses."""
    discarded: list[SavedUsage] = []
    """Usages that decisions have taken out of all senses and counts."""

    @property
    def proper_senses(self) -> list[Sense]:
        return [sense for sense in self.senses if sense.kind == "sense"]

    @property
    def distinct(self) -> int:
        return sum(sense.size for sense in self.senses)

    def examples(self, sense: Sense, count: int, subsense: int | None = None) -> list[SavedUsage]:
        """The best examples of the sense, or of one of its subsenses."""
        rank = {usage: position for position, usage in enumerate(sense.typical)}
        members = (usage for usage in self.usages if usage.sense == sense.number and subsense in (None, usage.subsense))
        return sorted(members, key=lambda usage: (rank.get(usage.id, len(rank)), -usage.merit))[:count]

    def entry_examples(self, sense: Sense, count: int, subsense: Subsense | None = None) -> list[SavedUsage]:
        """All of the chosen examples if there are any, and otherwise the best."""
        if count and (chosen := (subsense or sense).chosen):
            by_id = {usage.id: usage for usage in self.usages}
            return [by_id[name] for name in chosen]
        return self.examples(sense, count, subsense.number if subsense else None)

    @model_validator(mode="after")
    def _usages_have_senses(self) -> Self:
        if not self.usages or {usage.sense for usage in self.usages} != {sense.number for sense in self.senses}:
            raise ValueError("its senses and their usages do not match")
        return self


class SavedResult(Stored):
    format: str = "senseweave-result"
    version: int = RESULT_VERSION
    id: str
    """A digest of the senses, with which edits name the result that they belong to."""
    language: str
    preset: str
    pipeline: dict[str, Any]
    data: dict[str, Any]
    provenance: dict[str, Any]
    words: list[WordSenses]

    @property
    def is_of_novel(self) -> bool:
        return any(word.lacks_entry or any(sense.link for sense in word.senses) for word in self.words)

    def packed(self) -> bytes:
        return gzip.compress(self.model_dump_json().encode(), compresslevel=3, mtime=0)


def subsense_label(sense: int, subsense: int) -> str:
    """Such as 2b, or '' for none."""
    return f"{sense}{SUBSENSE_LETTERS[subsense - 1]}" if 0 < subsense <= len(SUBSENSE_LETTERS) else ""


def read_result(folder: Path) -> SavedResult:
    if not (folder / RESULT_FILE).is_file():
        raise InputError(f"{folder} has no {RESULT_FILE}, so it is not a finished result of `senseweave induce`.")
    return read_stored(folder / RESULT_FILE, SavedResult, MIGRATIONS)


def read_stored(path: Path, model: type[M], migrations: Mapping[int, Callable[[Any], None]] | None = None) -> M:
    """Read JSON in the model's `format`. Each migration brings the content from its version to the next, in place."""
    name, version = (model.model_fields[key].default for key in ("format", "version"))
    try:
        with single_source(path).open() as stream:  # not as text, since it is all one line
            packed = stream.read(limits.WHOLE_FILE_BYTES + 1)
        if len(packed) > limits.WHOLE_FILE_BYTES:
            raise InputError(f"{path} unpacks to over {limits.WHOLE_FILE_BYTES >> 30} GB. Study fewer words at a time.")
        content = json.loads(packed)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: this is not valid JSON ({error}).") from None
    if not isinstance(content, dict) or content.get("format") != name:
        raise InputError(f"{path}: this is not a {name} file.")
    for earlier, migrate in sorted((migrations or {}).items()):
        if content.get("version") == earlier:
            try:
                migrate(content)
            except (LookupError, TypeError, AttributeError) as error:
                raise InputError(
                    f"{path} is damaged: it is not laid out as version {earlier} is ({error!r})."
                ) from None
            content["version"] = earlier + 1
    if content.get("version") != version:
        raise InputError(
            f"{path} has format version {content.get('version')!r}, but this release reads {version}. "
            "Upgrade senseweave."
        )
    try:
        return model.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{path} is damaged at {'.'.join(map(str, first['loc']))}: {first['msg']}.") from None
