"""Usages that show by their form that they are no sense of the word: names, and other parts of speech."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from senseweave.senses.saved import Kind
from senseweave.text.tokens import Form
from senseweave.text.usage import Usage

# Where nearly every usage has a capital, as with a German noun, a capital does not show a name.
LEAST_LOWER_CASE = 0.05
LONGEST_NAME = 6
WORD_CLASSES = {"PROPN": "NOUN", "AUX": "VERB", "WORD": "", "X": "", "SYM": "", "PUNCT": ""}


class Mark(NamedTuple):
    kind: Kind
    key: str
    """The same for all usages of one name, phrase or part of speech."""
    form: str = ""
    """The name or the phrase, as a dictionary would list it."""


def word_class(usage: Usage) -> str:
    """The part of speech, or '' where the analyzer does not know it."""
    pos = usage.target.pos
    return WORD_CLASSES.get(pos, pos)


def marks(usages: Mapping[int, Usage], has_fixed_pos: bool) -> dict[int, Mark]:
    """The marks of those usages that have one. A word that was asked for as `bank.n` has no other part of speech."""
    found = {position: Mark("name", name, name) for position, name in _names(usages).items()}
    classes = {position: word_class(usage) for position, usage in usages.items() if position not in found}
    counts = Counter(filter(None, classes.values()))
    if counts and not has_fixed_pos:
        main = max(sorted(counts), key=counts.__getitem__)
        others = {pos: Mark("other-pos", pos) for pos in counts if pos != main}
        found |= {position: others[pos] for position, pos in classes.items() if pos in others}
    return found


def _names(usages: Mapping[int, Usage]) -> dict[int, str]:
    found = {position: name_at(usage) for position, usage in usages.items()}
    plain = sum(not name and not usages[position].target.surface[:1].isupper() for position, (name, _) in found.items())
    if plain <= LEAST_LOWER_CASE * len(usages) or any(usage.word[:1].isupper() for usage in usages.values()):
        return {}
    attested = {name for name, is_sure in found.values() if is_sure}
    names = {position: name for position, (name, _) in found.items() if name in attested}
    # A capital that opens a sentence shows a name too, in a document that has the name elsewhere and never the word.
    documents = {position: (usage.enclosing or usage.analyzed).digest for position, usage in usages.items()}
    bearers = {(documents[position], usages[position].target.surface) for position in names}
    with_word = {documents[position] for position, usage in usages.items() if usage.target.surface.islower()}
    for position, usage in usages.items():
        if (documents[position], usage.target.surface) in bearers and documents[position] not in with_word:
            names.setdefault(position, found[position][0] or usage.target.surface)
    return names


def name_at(usage: Usage) -> tuple[str, bool]:
    """The name that the target may be part of, and whether that is sure. A heading has capitals anyway."""
    target, text, span = usage.target, usage.analyzed, usage.span
    if target.surface.lower() == target.surface.upper():  # a script without capitals
        return (target.surface, True) if target.pos == "PROPN" else ("", False)
    if not target.surface[0].isupper() or (target.surface.isupper() and len(target.surface) > 1):
        return "", False
    sentence = text.sentences_around(span)
    forms = text.forms[sentence.start : sentence.stop]
    own = range(span.start - sentence.start, span.stop - sentence.start)
    first, stop = _capitalized_run(forms, own)
    if stop - first > LONGEST_NAME or (range(first, stop) == own and _opens(forms, first)):
        return "", False
    if range(first, stop) == own and forms[first - 1].pos in ("NOUN", "NUM"):  # a heading that runs into its text
        return "", False
    name = " ".join(text.text[text.starts[sentence.start + first] : text.end(sentence.start + stop - 1)].split())
    is_heading = (
        not any(form.surface.islower() and len(form.surface) > 3 for form in forms) and forms[-1].surface != "."
    )
    return name, not is_heading and not _opens(forms, own.start)


def _capitalized_run(forms: Sequence[Form], target: range) -> tuple[int, int]:
    def belongs(position: int) -> bool:
        if not (0 <= position < len(forms) and forms[position].surface[0].isupper()):
            return False
        if _opens(forms, position):
            return forms[position].pos in ("PROPN", "NOUN", "ADJ")
        return forms[position].pos != "PRON"

    first, stop = target.start, target.stop
    while belongs(first - 1):
        first -= 1
    if first == target.start and belongs(stop + 1) and forms[stop].pos == "ADP":  # Bank of England
        stop += 1
    while belongs(stop):
        stop += 1
    return first, stop


def _opens(forms: Sequence[Form], position: int) -> bool:
    """Whether a word here would have a capital in any case."""
    if position and forms[position - 1].surface in ('"', "“", "``", ":", "«", "„", ".", "?", "!"):
        return True
    return not any(form.surface[0].isalpha() for form in forms[:position])
