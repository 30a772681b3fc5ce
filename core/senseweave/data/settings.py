"""The `data` section of a spec."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, field_serializer

from senseweave.base import limits
from senseweave.components.component import Component, param
from senseweave.data.reader import Reader
from senseweave.text.analyzer import Analyzer


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class DataSettings(Settings):
    path: list[Path] = param(..., "Usage tables, benchmark files or corpora.", min_length=1)
    background: list[Path] = param([], "Unlabelled documents. By default, those that the usages come from.")
    language: str | None = param(None, "A code such as ja or en. By default it is recognized.")
    encoding: str | None = param(None, "That of the files under `path`, such as cp1254. By default it is detected.")
    words: list[str] = param([], "The words to study. By default, all that have usages or gold senses.")
    words_file: Path | None = param(None, "A file of more words, one a line.")
    where: dict[str, list[str]] = param({}, "Keep only documents or rows with these attributes, as in {genre: [news]}.")
    gold: Path | None = param(None, "A key file, for data that keeps its gold senses apart.")
    vectors: dict[str, Path] = param({}, "Vectors by usage id, for the precomputed view: a file, or files by name.")
    dictionary: Path | None = param(None, "Its glosses' words become extra columns of the association view.")
    inputs_are_periods: bool = param(False, "Give text that has no period the name of its path as one.")
    grain: Literal["major", "middle", "minor"] = param("minor", "How much of a hierarchical sense id counts.")
    max_usages: int | None = param(None, "Keep only a sample of this many usages of each word.", ge=1)
    sample: int = param(
        2000, "Cluster this many usages of a word, and assign the rest.", ge=1, le=limits.CLUSTERED_USAGES
    )
    collapse_repeats: bool = param(True, "Cluster repeated boilerplate once.")
    seed: int = param(0, "Seeds the sample of usages.")
    max_background_tokens: int = param(15_000_000, "Fit models on a sample of documents this large.", ge=1)
    full_index: bool | None = param(
        None, "Analyze all of a large corpus, for exact frequencies. By default, unless the preset needs no index."
    )
    reader: Reader | None = param(None, "By default each file's format is recognized.")
    analyzer: Analyzer | None = param(None, "By default, the one for the language.")

    @field_serializer("reader", "analyzer")
    def _as_spec(self, given: Component | None) -> dict[str, Any] | None:
        return given.as_spec() if given else None
