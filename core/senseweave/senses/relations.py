"""The words that stand in a grammatical relation to a usage's target.

A parsed corpus has dependencies. Otherwise the analyzer finds verbs' arguments, and parts of speech show the rest.
In a relation's name, ~ is the target and … is the collocate.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from senseweave.text.analyzer import Analyzer
from senseweave.text.tokens import CONTENT_POS, AnalyzedText, Form
from senseweave.text.usage import Usage

NOUNS = ("NOUN", "PROPN")
VERB_REACH = 6
# In a script without spaces, these markers tie a word to the next noun. The others tie it to a predicate.
ADNOMINAL = ("の", "な", "や", "的")
# What the collocate is called where it depends on the target, and where the target depends on it.
NAMES = {
    "obj": ("object", "object of"),
    "iobj": ("indirect object", "indirect object of"),
    "subj": ("subject", "subject of"),
    "mod": ("modifier", "modifies"),
    "conj": ("and/or", "and/or"),
    "prt": ("particle", "particle of"),
}
DEPENDENCIES = {
    "obj": "obj", "nsubj:pass": "obj", "iobj": "iobj", "nsubj": "subj", "conj": "conj", "compound:prt": "prt",
    "amod": "mod", "advmod": "mod", "compound": "mod", "nmod": "mod", "acl": "mod",
    "dobj": "obj", "nsubjpass": "obj", "prt": "prt",
}  # fmt: skip


class Related(NamedTuple):
    relation: str
    token: int
    """The collocate's position."""


def related_words(usage: Usage, analyzer: Analyzer) -> list[Related]:
    text, span = usage.analyzed, usage.span
    if not span:
        return []
    sentence = text.sentences_around(span)
    if span.start in text.dependencies:
        return list(_from_dependencies(usage, sentence))
    forms = text.forms[sentence.start : sentence.stop]
    target, pos = range(span.start - sentence.start, span.stop - sentence.start), usage.target.pos
    with analyzer.blamed():
        found = [*_arguments(forms, target, pos, analyzer), *_neighbours(text, sentence, target, pos)]
    if has_particle(usage) and text.forms[span.stop].pos == "ADP":
        found.append(Related("particle", target.stop))
    first_relations = {token: relation for relation, token in reversed(found)}
    return [Related(relation, sentence.start + token) for token, relation in sorted(first_relations.items())]


def citation_form(usage: Usage, tokens: range) -> str:
    """Some tokens around the target as a dictionary would write them: `run a story`, `the river runs`, 荷物を積む."""
    text = usage.analyzed
    while _continues_verb(text, tokens.stop):  # 差し伸べる is two tokens
        tokens = range(tokens.start, tokens.stop + 1)
    forms = text.forms[tokens.start : tokens.stop]
    gaps = ["" if text.end(token) == text.starts[token + 1] else " " for token in tokens[:-1]]
    # The verb that leads the phrase is put in its dictionary form, and otherwise the last word is.
    words = [form.surface for form in forms]
    if forms[0].pos == "VERB" and " " in gaps:
        words[0] = forms[0].base
    elif forms[-1].pos != "WORD" and (forms[-1].pos != "VERB" or " " not in gaps):
        words[-1] = forms[-1].base
    for number, form in enumerate(forms):
        if form.pos == "PROPN" or (form.surface.isupper() and form.pos in NOUNS):
            words[number] = form.surface
        elif form.pos != "WORD":
            words[number] = words[number].lower()
    return "".join(word + gap for word, gap in zip(words, [*gaps, ""], strict=True))


def has_particle(usage: Usage) -> bool:
    """Whether a verb is followed by a particle or a preposition. In a script without spaces that is an ending."""
    text, after = usage.analyzed, usage.span.stop
    if not usage.span or after == len(text.forms) or text.forms[after - 1].pos != "VERB":
        return False
    return text.forms[after].pos in ("ADP", "ADV") and text.text[text.starts[after] - 1] == " "


def is_case_marker(text: AnalyzedText, token: int) -> bool:
    """Whether the token is a postposition that marks a predicate's argument, as を does."""
    form = text.forms[token]
    return form.pos == "ADP" and form.surface not in ADNOMINAL and _is_attached(text, token)


def is_modified(usage: Usage) -> bool:
    """Whether a modifier stands right before the target, in a language that puts them all there."""
    if usage.span.start == usage.analyzed.sentences_around(usage.span).start:
        return False
    form = usage.analyzed.forms[usage.span.start - 1]
    is_attributive = form.pos in ("ADJ", "VERB", "AUX") and form.surface == form.base
    return is_attributive or form.surface in ADNOMINAL or form.pos in ("DET", "PART", *NOUNS)


def _is_attached(text: AnalyzedText, token: int) -> bool:
    return token > 0 and text.end(token - 1) == text.starts[token] and text.forms[token - 1].surface != "-"


def _continues_verb(text: AnalyzedText, token: int) -> bool:
    return [form.pos for form in text.forms[token - 1 : token + 1]] == ["VERB", "VERB"] and _is_attached(text, token)


def _named(case: str, depends: bool, comes_first: bool) -> str:
    """`case` is a key of NAMES or a marker such as を. `depends` and `comes_first` are said of the collocate."""
    if case in NAMES:
        return NAMES[case][0 if depends else 1]
    return f"… {case} ~" if comes_first else f"~ {case} …"


def _from_dependencies(usage: Usage, sentence: range) -> Iterator[Related]:
    text, span = usage.analyzed, usage.span
    links = {token: text.dependencies[token] for token in sentence if token in text.dependencies}
    markers = {token + step: token for token, (step, name) in reversed(links.items()) if name == "case"}
    for token, (step, name) in links.items():
        if (token in span) == (token + step in span) or token + step not in sentence:
            continue
        other = token + step if token in span else token
        case = DEPENDENCIES.get(name) or DEPENDENCIES.get(name.partition(":")[0])
        if token in markers and case != "conj":
            case = text.forms[markers[token]].base.lower()
        if case and (text.forms[other].pos in CONTENT_POS or case == "prt"):
            yield Related(_named(case, other == token, other < span.start), other)


def _arguments(forms: Sequence[Form], target: range, pos: str, analyzer: Analyzer) -> Iterator[Related]:
    if pos == "VERB":
        for case, noun in analyzer.arguments(forms, target):
            if (head := _head(forms, noun)) is not None:
                yield Related(_named(case, True, head < target.start), head)
    elif pos in NOUNS:
        for verb in range(max(0, target.start - VERB_REACH), min(len(forms), target.stop + VERB_REACH)):
            if forms[verb].pos == "VERB" and verb not in target:
                for case, noun in analyzer.arguments(forms, range(verb, verb + 1)):
                    if noun and noun[-1] in target:
                        yield Related(_named(case, False, verb < target.start), verb)


def _head(forms: Sequence[Form], noun: range) -> int | None:
    return next((token for token in reversed(noun) if forms[token].pos in NOUNS), None)


def _neighbours(text: AnalyzedText, sentence: range, target: range, pos: str) -> Iterator[Related]:
    """Positions count from the start of the sentence."""
    forms = text.forms[sentence.start : sentence.stop]

    def joins_nouns(token: int) -> bool:
        return at(token) in ("ADP", "CCONJ") and not is_case_marker(text, sentence.start + token)

    def at(token: int) -> str:
        return forms[token].pos if 0 <= token < len(forms) else ""

    def noun_from(token: int) -> int | None:
        """The head of the noun phrase that starts here."""
        while at(token) in ("DET", "ADJ") or at(token) in NOUNS and at(token + 1) in NOUNS:
            token += 1
        return token if at(token) in NOUNS else None

    before, after = target.start - 1, target.stop
    if pos in NOUNS:
        if at(before) in ("ADJ", *NOUNS):
            yield Related("modifier", before)
        elif at(before) == "AUX" and at(before - 1) == "ADJ":  # きれいな手
            yield Related("modifier", before - 1)
        if at(after) in NOUNS:
            yield Related("modifies", after)
            return
        if joins_nouns(after) and (noun := noun_from(after + 1)) is not None:
            yield Related(_joined(forms[after], False), noun)
        elif at(after) == "ADP" and not joins_nouns(after) and at(after + 1) == "ADJ":
            yield Related(_joined(forms[after], False), after + 1)
        link = before - 1 if at(before) == "DET" else before
        if joins_nouns(link) and at(link - 1) in NOUNS:
            yield Related(_joined(forms[link], True), link - 1)
    elif pos in ("VERB", "ADJ"):
        yield from (Related("modifier", token) for token in (before, after) if at(token) == "ADV")
        if pos == "ADJ":
            noun = after + 1 if at(after) == "AUX" else after
            if at(noun) in (*NOUNS, "VERB"):
                yield Related("modifies", noun)
            if at(before) in ("ADP", "AUX") and at(before - 1) in NOUNS:
                yield Related("subject" if at(before) == "AUX" else _joined(forms[before], True), before - 1)
    else:
        yield from (
            Related(name, token) for name, token in (("… ~", before), ("~ …", after)) if at(token) in CONTENT_POS
        )


def _joined(link: Form, comes_first: bool) -> str:
    return _named("conj" if link.pos == "CCONJ" else link.base.lower(), True, comes_first)
