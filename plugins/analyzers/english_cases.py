"""The nouns that go with an English verb, without a parser: its subject, its object and its prepositions' objects."""

from collections.abc import Iterator, Sequence

from senseweave import Form

NOUNS = ("NOUN", "PROPN")
MODIFIERS = {"DT", "PDT", "PRP$", "JJ", "JJR", "JJS", "CD", "POS"}
PARTICLES = {"up", "down", "out", "off", "away", "back"}
CONJUNCTIONS = {"that", "because", "if", "while", "although", "whether", "as", "than", "since", "so"}


def english_arguments(sentence: Sequence[Form], verb: range) -> Iterator[tuple[str, range]]:
    stop = verb.start
    while stop and sentence[stop - 1].pos in ("AUX", "ADV") or stop and sentence[stop - 1].lemma == "not":
        stop -= 1
    is_passive = sentence[verb.start].tag in ("VBN", "VBD") and any(
        form.lemma == "be" for form in sentence[stop : verb.start]
    )
    if subject := _nouns_ending(sentence, stop):
        yield "obj" if is_passive else "subj", subject
    position, case, seen = verb.stop, "" if is_passive else "obj", set()
    while position < len(sentence):
        form = sentence[position]
        if form.pos == "ADV" or (position == verb.stop and form.lemma in PARTICLES):
            position += 1
        elif form.tag in ("IN", "TO") and form.lemma not in CONJUNCTIONS:
            # "of" belongs to the noun before it.
            position, case = position + 1, "" if form.lemma == "of" and position > verb.stop else form.lemma
        elif (end := _phrase_end(sentence, position)) > position:
            if case and case not in seen and (noun := _nouns_ending(sentence, end)):
                yield case, noun
            seen.add(case)
            position, case = end, ""
        else:
            return


def _phrase_end(sentence: Sequence[Form], start: int) -> int:
    if sentence[start].tag == "PRP":
        return start + 1
    end = start
    for position, form in enumerate(sentence[start:], start):
        if form.pos in NOUNS:
            end = position + 1
        elif form.surface not in ("-", "'s") and (form.tag not in MODIFIERS or (end == position > start)):
            break
    return end


def _nouns_ending(sentence: Sequence[Form], stop: int) -> range:
    start = stop
    while start and sentence[start - 1].pos in NOUNS:
        start -= 1
    return range(start, stop)
