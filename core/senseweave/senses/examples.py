"""Good dictionary examples, chosen as GDEX chooses them (Kilgarriff et al. 2008)."""

import math
from collections.abc import Sequence

from senseweave.senses.frequencies import Frequencies
from senseweave.text.sentences import CLOSERS
from senseweave.text.tokens import CONTENT_POS, Form
from senseweave.text.usage import Usage

EXAMPLES = 3
CONSIDERED = 30
# Words in a sentence. Scripts without spaces are split into shorter units.
GOOD_LENGTH, GOOD_LENGTH_UNSPACED = (8, 20), (10, 28)
ENDINGS = tuple(".!?。．！？｡।؟")
PAIRS = ("()", "[]", "“”", "「」", "『』", "（）", "【】", "«»")
CLUTTER = frozenset("@#<>{}[]|\\/=_*+^~:;()（）【】■□●◆★☆※→…／＜＞")
# A sentence that opens with one of these leans on the one before it.
LEANING = ("CCONJ", "ADP", "INTJ", "PART", "AUX")


def readability(usage: Usage, frequencies: Frequencies) -> float:
    """From 0 to 1: a whole sentence of moderate length that stands alone, in common words."""
    first, last = usage.sentence_span
    sentence, tokens = usage.text[first:last], usage.analyzed.sentences_around(usage.span)
    words = [form for form in usage.analyzed.forms[tokens.start : tokens.stop] if form.surface[0].isalnum()]
    if not (usage.span and words):
        return 0.0
    shortest, longest = GOOD_LENGTH if 2 * sentence.count(" ") >= len(words) - 1 else GOOD_LENGTH_UNSPACED
    rare = sum(form.pos in CONTENT_POS and frequencies.counts[form.lemma] < frequencies.common for form in words)
    particular = sum(form.pos in ("PROPN", "NUM") or not form.surface.isalpha() for form in words)
    faults = (
        (0.1, not _is_whole(sentence, words)),
        (0.85, max(shortest - len(words), 0)),
        (0.8, max(len(words) - longest, 0)),
        (0.9, rare),
        (0.92, particular),
        (0.8, sum(character in CLUTTER for character in sentence) + sentence.count("--")),
        (0.7, words[0].pos in LEANING),
        (0.85, words[0].pos in ("PRON", "ADV")),
        (0.8, not sentence[0].isalnum()),
        (0.8, sum(form.lemma == usage.target.lemma for form in words) > 1),
    )
    return math.prod(factor**times for factor, times in faults)


def _is_whole(sentence: str, words: Sequence[Form]) -> bool:
    bare = sentence.rstrip(CLOSERS)
    is_finished = bare.endswith(ENDINGS) and not bare.endswith("..")
    is_balanced = sentence.count('"') % 2 == 0 and all(len(set(map(sentence.count, pair))) == 1 for pair in PAIRS)
    has_predicate = any(form.pos in ("VERB", "AUX", "WORD") for form in words) or words[-1].pos == "ADJ"
    return is_finished and is_balanced and has_predicate and not words[0].surface[0].islower()


def varied(members: Sequence[int], merits: Sequence[float], usages: Sequence[Usage]) -> list[int]:
    """The best few. One that shares a document or much of its wording with one already taken counts for less."""
    ranked = sorted(members, key=lambda row: -merits[row])[:CONSIDERED]
    nearby = {row: {token.lemma for token in usages[row].content_words(6)} for row in ranked}
    left, taken = {row: merits[row] for row in ranked}, []
    for _ in ranked[:EXAMPLES]:
        best = max(left, key=left.__getitem__)
        taken.append(best)
        del left[best]
        for row in left:
            if 3 * len(nearby[row] & nearby[best]) > len(nearby[row] | nearby[best]):
                left[row] *= 0.3
            if usages[row].analyzed.digest == usages[best].analyzed.digest:
                left[row] *= 0.6
    return taken
