"""Usages that need no sense of their word: phrases with entries, names, other spellings and other parts of speech."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from senseweave.data.dataset import Word
from senseweave.data.dictionary import Definition
from senseweave.data.lexicon import Lexicon
from senseweave.senses.marks import Mark, marks
from senseweave.senses.saved import DictionaryEntry
from senseweave.text.targets import split_pos
from senseweave.text.tokens import CONTENT_POS, search_key
from senseweave.text.usage import Usage

PHRASE_REACH = 3  # tokens on each side


class Explanation(NamedTuple):
    mark: Mark
    is_sure: bool
    """If not, the usage may well have one of the word's senses, and this counts only where it has none."""
    entry: DictionaryEntry | None = None


def explanations(word: Word, lexicon: Lexicon | None) -> dict[str, Explanation]:
    """By the usage's key, for those that have one."""
    definitions = lexicon.look_up(word.lookup) if lexicon else []
    listed_pos = {pos for each in definitions for pos in each.pos.split()}
    by_form = marks(dict(enumerate(word.usages)), has_fixed_pos=bool(split_pos(word.lookup)[1]))
    found = {}
    for position, usage in enumerate(word.usages):
        mark = by_form.get(position)
        explanation = _listed_phrase(usage, lexicon) if lexicon else None
        if mark and mark.kind == "name":
            explanation = Explanation(mark, True, _entry(mark.form, lexicon.look_up(mark.form) if lexicon else []))
        elif explanation is None and lexicon and definitions:
            explanation = _other_spelling(usage, definitions, lexicon)
        if explanation is None and mark and mark.key not in listed_pos:
            explanation = Explanation(mark, False)
        if explanation:
            found[usage.key] = explanation
    return found


def own_entries(explained: Mapping[str, Explanation]) -> dict[Mark, DictionaryEntry]:
    return {each.mark: each.entry for each in explained.values() if each.entry}


def _listed_phrase(usage: Usage, lexicon: Lexicon) -> Explanation | None:
    """The longest entry that holds the target and more. With only function words added, it may be a coincidence."""
    for tokens in _stretches(usage):
        for wording in _wordings(usage, tokens):
            if lexicon.lists(wording):
                definitions = lexicon.look_up(wording)
                own = definitions[0].words
                # An entry is one phrase in all its spellings. A synset's other words are other phrases.
                headword = own[0] if definitions[0].entry else wording.lower()
                added = [usage.analyzed.forms[token] for token in tokens if token not in usage.span]
                is_sure = any(form.pos in CONTENT_POS for form in added)
                return Explanation(Mark("phrase", headword, headword), is_sure, _entry(headword, definitions))
    return None


def _stretches(usage: Usage) -> list[range]:
    """Those around the target that cross no punctuation, the longest first."""
    span, forms = usage.span, usage.analyzed.forms
    if not span:
        return []
    sentence = usage.analyzed.sentences_around(span)
    first, stop = span.start, span.stop
    while first > max(sentence.start, span.start - PHRASE_REACH) and forms[first - 1].pos != "PUNCT":
        first -= 1
    while stop < min(sentence.stop, span.stop + PHRASE_REACH) and forms[stop].pos != "PUNCT":
        stop += 1
    found = [range(start, end) for start in range(first, span.start + 1) for end in range(span.stop, stop + 1)]
    return sorted((tokens for tokens in found if tokens != span), key=len, reverse=True)


def _wordings(usage: Usage, tokens: range) -> Iterator[str]:
    """As written; with the last word in its dictionary form; and with the first, if that is a verb."""
    text = usage.analyzed
    first, last = text.forms[tokens[0]], text.forms[tokens[-1]]
    written = text.text[text.starts[tokens[0]] : text.end(tokens[-1])].replace("\n", " ")
    yield written
    if last.base != last.surface:
        yield written.removesuffix(last.surface) + last.base
    if first.pos == "VERB" and first.base != first.surface and " " in written:
        yield first.base + written.removeprefix(first.surface)


def _other_spelling(usage: Usage, own: Sequence[Definition], lexicon: Lexicon) -> Explanation | None:
    """One that the word's own entry does not list. An analyzer takes コタエル for 答える, and also the entry 応える."""
    spelling = usage.target.base
    if usage.target.tag == "WORD" or search_key(spelling) in search_key(usage.word):
        return None
    if any(spelling in each.words for each in own if each.entry == own[0].entry):
        return None
    # A longer one with an entry is a derived form, as 使える is of 使う, and has the word's own senses.
    is_as_long = len(spelling) == len(usage.word)
    entry = _entry(spelling, [each for each in lexicon.look_up(spelling) if is_as_long and each.words[0] == spelling])
    return Explanation(Mark("spelling", spelling, spelling), entry is not None, entry)


def _entry(headword: str, definitions: list[Definition]) -> DictionaryEntry | None:
    if not definitions:
        return None
    return DictionaryEntry(id=definitions[0].id, gloss=definitions[0].gloss, headword=headword)
