"""Names that tell a sense: its near-synonyms, and the patterns that are typical of it."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from senseweave.senses.frequencies import Frequencies
from senseweave.senses.marks import Mark
from senseweave.senses.relations import NOUNS, Related, citation_form
from senseweave.text.usage import Usage

LONGEST_PATTERN = 4
PROPER_NOUN_WEIGHT = 0.3
FEW_LINES = 6
TYPICAL_COLLOCATES = 6
WEAK_RELATIONS = {"and/or": 0.2, "particle": 0.5, "subject": 0.7, "subject of": 0.5}
POS_NAMES = {
    "NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb", "ADP": "adposition", "NUM": "numeral",
    "PART": "particle or affix", "PRON": "pronoun", "DET": "determiner", "INTJ": "interjection",
    "CCONJ": "conjunction", "SCONJ": "conjunction",
}  # fmt: skip

Collocation = tuple[str, str]
"""A relation, and the lemma that stands in it."""


@dataclass(frozen=True)
class Collocations:
    """Those of a word's usages."""

    usages: Sequence[Usage]
    related: Sequence[Sequence[Related]]
    frequencies: Frequencies

    @cached_property
    def by_row(self) -> list[dict[Collocation, int]]:
        """Each usage's collocations, with the collocate's position."""
        return [
            {(relation, usage.analyzed.forms[token].lemma): token for relation, token in own}
            for usage, own in zip(self.usages, self.related, strict=True)
        ]

    @cached_property
    def _totals(self) -> Counter[Collocation]:
        return Counter(collocation for own in self.by_row for collocation in own)

    def typical(self, rows: Sequence[int]) -> dict[Collocation, list[int]]:
        """The collocations that are common in these rows, and rare in the others and in the corpus, with their rows."""
        lines = defaultdict(list)
        for row in rows:
            for collocation in self.by_row[row]:
                lines[collocation].append(row)

        def merit(collocation: Collocation) -> float:
            (relation, lemma), count = collocation, len(lines[collocation])
            rarity = math.log(1 + self.frequencies.total / (self.frequencies.counts[lemma] + self.frequencies.common))
            row = lines[collocation][0]
            is_name = self.usages[row].analyzed.forms[self.by_row[row][collocation]].pos == "PROPN"
            weight = WEAK_RELATIONS.get(relation, 1) * (PROPER_NOUN_WEIGHT if is_name else 1)
            return count**2 / self._totals[collocation] * rarity**2 * weight

        kept = [collocation for collocation in lines if len(lines[collocation]) > 1 or len(rows) < FEW_LINES]
        best = sorted(kept, key=lambda collocation: (-merit(collocation), collocation))[:TYPICAL_COLLOCATES]
        return {collocation: lines[collocation] for collocation in best}

    def patterns(self, rows: Sequence[int]) -> list[str]:
        """The commonest wording of each typical collocation."""
        found: dict[str, str] = {}
        for collocation, lines in self.typical(rows).items():
            wordings = Counter(filter(None, (self._wording(row, collocation) for row in lines[:50])))
            if wordings:
                found.setdefault(collocation[1], min(wordings, key=lambda text: (-wordings[text], len(text), text)))
        return list(found.values())

    def _wording(self, row: int, collocation: Collocation) -> str:
        usage, token = self.usages[row], self.by_row[row][collocation]
        tokens = range(min(token, usage.span.start), max(token + 1, usage.span.stop))
        forms = usage.analyzed.forms[tokens.start : tokens.stop]
        is_broken = any(form.pos == "PUNCT" and form.surface != "-" for form in forms)
        is_clause = forms[-1].pos == "VERB" and forms[-2].pos == "AUX" and forms[0].pos in NOUNS  # lots were drawn
        if is_broken or is_clause or len(tokens) >= LONGEST_PATTERN + len(usage.span):
            return ""
        return citation_form(usage, tokens)


def sense_name(synonyms: Sequence[str], patterns: Sequence[str], collocates: Sequence[str]) -> str:
    """Such as `manage, operate (run a business)`. It is empty if nothing is known."""
    if synonyms and patterns:
        return f"{', '.join(synonyms[:3])} ({patterns[0]})"
    return ", ".join(synonyms[:3] or patterns[:2] or collocates[:3])


def group_name(group: Mark) -> str:
    """That of a group that is no sense."""
    if group.kind == "other-pos":
        return f"as {POS_NAMES.get(group.key, group.key)}"
    return group.form or ("other names" if group.kind == "name" else "unclear")
