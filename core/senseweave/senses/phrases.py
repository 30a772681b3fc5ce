"""Recurring combinations of words, which may be phrases. units.py judges them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from senseweave.senses.frequencies import Frequencies
from senseweave.senses.marks import Mark
from senseweave.senses.relations import NOUNS, citation_form, has_particle, is_case_marker, is_modified
from senseweave.text.tokens import CONTENT_POS, AnalyzedText
from senseweave.text.usage import Usage

LINKS = ("ADP", "DET")
MOST_LINKS = 2
FEWEST_LINES = 4
FEWEST_DOCUMENTS, ENOUGH_DOCUMENTS = 3, 20
# A combination that makes up more of the word than this is how the word is used, and no exception to that.
LARGEST_SHARE = 0.35
MOST_MODIFIED = 0.25
MOST_CANDIDATES = 200

Shape = Literal["particle", "frozen", "argument", "other"]
"""A verb with a particle (run into); a noun that takes no modifier, with a case and a predicate (手が届く);
a verb with a noun (run a story); or any other (soup kitchen)."""
# How many times as often as by chance the other word must stand there. An idiom's verb is often a very common one.
LEAST_LIFT: dict[Shape, int] = {"particle": 5, "frozen": 2, "argument": 8, "other": 8}


class Candidate(NamedTuple):
    mark: Mark
    positions: list[int]
    shape: Shape


def combinations(usage: Usage) -> Iterator[tuple[str, range]]:
    """The key and tokens of the target with the next word on each side, and of a verb with its particle."""
    forms, span = usage.analyzed.forms, usage.span
    if not span:
        return
    sentence = usage.analyzed.sentences_around(span)
    found = []
    for edge, step in ((span.start, -1), (span.stop - 1, 1)):
        other = edge + step
        while (
            other in sentence
            and abs(other - edge) <= MOST_LINKS
            and (forms[other].pos in LINKS or forms[other].surface == "-")
        ):
            other += step
        if other in sentence and forms[other].pos in CONTENT_POS and forms[other].pos != "PROPN":
            tokens = range(min(other, span.start), max(other + 1, span.stop))
            if _holds_together(usage.analyzed, tokens):
                found.append(tokens)
    if has_particle(usage):
        found.append(range(span.start, span.stop + 1))
    for tokens in dict.fromkeys(found):
        yield " ".join(forms[token].lemma for token in tokens if forms[token].surface != "-"), tokens


def _holds_together(text: AnalyzedText, tokens: range) -> bool:
    """A case marker ties a word to a predicate, not to the next noun. Only a verb reaches across a determiner."""
    first, *inner, last = (text.forms[token].pos for token in tokens)
    if last in NOUNS and any(is_case_marker(text, token) for token in tokens):
        return False
    if first == last == "VERB" and inner:  # 落としてくれる is grammar
        return False
    return first == "VERB" or "DET" not in inner


def candidates(usages: Mapping[int, Usage], frequencies: Frequencies) -> list[Candidate]:
    """The combinations that recur in several documents and far beyond chance, the commonest first."""
    lines = defaultdict(list)
    for position, usage in usages.items():
        for key in dict(combinations(usage)):
            lines[key].append(position)
    enough = min(ENOUGH_DOCUMENTS, _documents(usages.values()) // 10)
    recurring = [key for key in lines if FEWEST_LINES <= len(lines[key]) <= LARGEST_SHARE * len(usages)]
    found: list[Candidate] = []
    for key in sorted(recurring, key=lambda key: (-len(lines[key]), key)):
        members = [usages[position] for position in lines[key]]
        first, tokens = members[0], dict(combinations(members[0]))[key]
        partner = first.analyzed.forms[tokens[0] if tokens[0] < first.span.start else tokens[-1]]
        chance, shape = frequencies.counts[partner.lemma] / frequencies.total, _shape(members, tokens)
        # A term that a few documents repeat is theirs, and no phrase of the language.
        is_spread = _documents(members) >= min(max(FEWEST_DOCUMENTS, len(members) // 2), enough)
        if is_spread and len(members) / len(usages) >= LEAST_LIFT[shape] * chance:
            found.append(Candidate(Mark("phrase", key, _form(key, members)), lines[key], shape))
        if len(found) == MOST_CANDIDATES:
            break
    return found


def _documents(usages: Iterable[Usage]) -> int:
    return len({usage.analyzed.digest for usage in usages})


def _shape(members: Sequence[Usage], tokens: range) -> Shape:
    """`tokens` are those of the first member."""
    first = members[0]
    text, span = first.analyzed, first.span
    if has_particle(first) and tokens == range(span.start, span.stop + 1):
        return "particle"
    has_predicate = first.target.pos in NOUNS and span.stop in tokens and is_case_marker(text, span.stop)
    if has_predicate and sum(map(is_modified, members)) <= MOST_MODIFIED * len(members):
        return "frozen"
    classes = [text.forms[token].pos for token in tokens if text.forms[token].surface != "-"]
    # A noun and then a verb is as likely to be a compound that the tagger has misread.
    is_argument = "VERB" in classes and not set(classes).isdisjoint(NOUNS) and classes != ["NOUN", "VERB"]
    return "argument" if is_argument else "other"


def _form(key: str, members: Sequence[Usage]) -> str:
    forms = Counter(citation_form(usage, dict(combinations(usage))[key]) for usage in members[:50])
    unhyphenated = [form for form in forms if "-" not in form]
    return max(sorted(unhyphenated or forms), key=forms.__getitem__)
