"""The sentences that show each of a verb's nouns."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from senseweave.studies.verbs.frames import NOUNS, Filler, VerbFrames
from senseweave.text.search import Hit

READABLE_CHARACTERS = 45
NEAREST_SENTENCES = 20


@dataclass(frozen=True)
class Example:
    text: str
    start: int
    end: int
    """The noun's characters."""
    source: str


def filler_sentences(fillers: Sequence[Filler], frames: VerbFrames) -> list[Example]:
    examples = (_example(filler.hit, filler.tokens, frames) for filler in fillers)
    return sorted(examples, key=lambda each: (abs(len(each.text) - READABLE_CHARACTERS), each.text, each.source))


def sentences_near_verb(lemmas: Collection[str], frames: VerbFrames) -> dict[str, list[Example]]:
    """For nouns that a method brought in from the verb's documents: their occurrences that are nearest to the verb."""
    if not lemmas:
        return {}
    by_document = defaultdict(list)
    for hit in frames.hits:
        by_document[hit.document].append(hit)
    places = defaultdict(list)
    for hits in by_document.values():
        for token, form in enumerate(hits[0].text.forms):
            if form.lemma in lemmas and form.pos in NOUNS:
                distance = min(abs(hit.tokens.start - token) for hit in hits)
                places[form.lemma].append((distance, token, hits[0]))
    found = {}
    for lemma, own in places.items():
        nearest = sorted(own, key=lambda place: (place[0], place[2].text.digest, place[1]))[:NEAREST_SENTENCES]
        found[lemma] = [_example(hit, range(token, token + 1), frames) for _, token, hit in nearest]
    return found


def _example(hit: Hit, noun: range, frames: VerbFrames) -> Example:
    text, entry = hit.text, frames.background.corpus.entries[hit.document]
    sentence = text.sentences_around(noun)
    first, start, end = int(text.starts[sentence.start]), int(text.starts[noun.start]), text.end(noun.stop - 1)
    source = "; ".join(filter(None, [entry.title, entry.date, entry.place]))
    return Example(text.text[first : text.end(sentence.stop - 1)], start - first, end - first, source)
