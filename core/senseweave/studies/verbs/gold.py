"""A verb's nouns with their gold senses, and a method's errors on them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from senseweave.base.files.sources import single_source
from senseweave.base.files.tables import read_table
from senseweave.scoring.key import Key
from senseweave.scoring.protocol import Protocol
from senseweave.studies.verbs.frames import Filler


def gold_fillers(path: Path, verb: str, case: str) -> dict[str, str]:
    """Each noun's sense, from a table of `noun` and `sense`, and optionally `verb` and `case`."""
    rows = read_table(single_source(path), ("noun", "sense"))
    own = (row for row in rows if row["verb"] in ("", verb) and row["case"] in ("", case))
    return {row.required("noun"): row.required("sense") for row in own}


def match_gold(gold: Mapping[str, str], fillers: Mapping[str, Sequence[Filler]]) -> dict[str, str]:
    """The filler that each gold noun names: by its lemma or spelling, or else as the head of a compound."""
    by_head = {name: lemma for lemma, uses in fillers.items() for use in uses for name in (use.head, use.head_spelling)}
    by_spelling = {use.spelling: lemma for lemma, uses in fillers.items() for use in uses}
    known = by_head | by_spelling | {lemma: lemma for lemma in fillers}
    return {noun: known[noun.lower()] for noun in gold if noun.lower() in known}


def noun_errors(protocol: Protocol, gold: Mapping[str, str], clusters: Mapping[str, int]) -> dict[str, float]:
    """The protocol's scores, for a verb as a word and its nouns as the usages."""

    def key(labels: Mapping[str, object]) -> Key:
        return Key(Path(), {"verb": {noun: {str(label): 1.0} for noun, label in labels.items()}})

    with protocol.blamed():
        return protocol.score(key(gold), key(clusters))
