"""English phrases whose words may stand apart, or that have a slot: "gave it up", "pull someone's leg"."""

import re
from collections.abc import Callable, Iterator, Sequence

from senseweave import Form
from senseweave.toolkit import PARTICLE_RELATIONS, AnalyzedText

PARTICLES = {
    "about", "across", "ahead", "along", "apart", "around", "aside", "away", "back", "behind", "by", "down", "forth",
    "forward", "in", "off", "on", "out", "over", "round", "through", "together", "up",
}  # fmt: skip
PREPOSITIONS = {"after", "against", "at", "for", "from", "into", "of", "onto", "to", "upon", "with", "without"}
ALWAYS_ADVERBS = {"ahead", "apart", "aside", "away", "back", "forth", "forward", "together"}
SLOTS = {
    "<possessor>": r"\b(?:one|someone|somebody|sb)['’]s\b",
    "<reflexive>": r"\boneself\b",
    "<object>": r"\b(?:someone|somebody|something|sb|sth)\b",
}
TIME_WORDS = {"last", "next", "every", "today", "yesterday", "tomorrow", "tonight"}
# One letter for each tag, so that a noun phrase can be written as a regular expression.
LETTERS = {
    "PRP": "p", "PRP$": "d", "DT": "d", "PDT": "q", "CD": "a", "JJ": "a", "JJR": "a", "JJS": "a", "VBN": "v",
    "VBG": "v", "NN": "n", "NNS": "n", "NNP": "n", "NNPS": "n", "POS": "s", "RB": "r", "RBR": "r", "CC": "c",
}  # fmt: skip
WORD_LETTERS = {"of": "o", "-": "-", "all": "q", "both": "q", "her": "h", "that": "d", "'s": "s", "’s": "s"}
NOUN = r"(?:[ph]q?|q?[dh]?(?:r?[avn][-s]?|c(?=[an])){0,5}[na]|q?d|q)"
OBJECT = re.compile(rf"{NOUN}(?:[oc]{NOUN})?r?|r")
POSSESSOR = re.compile(r"[dh]a?|[dh]?[an]{0,3}ns")


def english_phrases(word: str, lemmas_of: Callable[[str], tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
    keys: list[str] = []
    for piece in re.split(f"({'|'.join(SLOTS.values())})", word.lower()):
        slot = next((name for name, pattern in SLOTS.items() if re.fullmatch(pattern, piece)), None)
        keys += [slot] if slot and keys else lemmas_of(piece)
    if len(keys) > 2 and keys[-1] == "<object>":  # "look after someone"
        keys.pop()
    if len(keys) == 3 and keys[1] == "<object>" and keys[2] in PARTICLES:  # "give something up"
        del keys[1]
    if len(keys) < 2 or (len(keys) == 2 and keys[-1] == "<object>"):
        return
    yield tuple(keys)
    verb, *rest = keys
    if rest[0] in PARTICLES | PREPOSITIONS:
        if len(rest) > 1:  # "take this into account"
            yield verb, "[object]", *rest
        else:
            yield verb, "[before particle]" if rest[0] in PARTICLES else "[adverb]", *rest


def fills_slot(name: str, sentence: AnalyzedText, tokens: range) -> bool:
    if not tokens:
        return False
    forms = sentence.forms[tokens.start : tokens.stop]
    letters = "".join(map(_letter, forms))
    if name == "possessor":
        is_article = forms[0].pos == "DET" and forms[0].tag != "PRP$" and len(forms) < 3
        return bool(POSSESSOR.fullmatch(letters)) and not is_article
    if name == "reflexive":
        return len(forms) == 1 and forms[0].surface.lower().endswith(("self", "selves"))
    if sentence.forms[tokens.start - 1].pos not in ("VERB", "AUX", "ADP", "WORD"):
        return False
    if name == "before particle":
        return _is_particle(sentence, tokens, letters)
    return bool(re.fullmatch("r{1,2}", letters) if name == "adverb" else OBJECT.fullmatch(letters))


def _is_particle(sentence: AnalyzedText, between: range, letters: str) -> bool:
    verb, particle = between.start - 1, between.stop
    if re.fullmatch("r{1,2}", letters) and not sentence.is_tagged:  # "relied heavily on"
        return sentence.forms[between[-1]].lemma not in PARTICLES
    if particle not in sentence.dependencies:
        return bool(OBJECT.fullmatch(letters)) and not _governs_noun(sentence.forms[particle:])
    if sentence.relation(particle) in (*PARTICLE_RELATIONS, "advmod") and sentence.head(particle) == verb:
        return True
    has_object = any(sentence.relation(child) in ("pobj", "pcomp") for child in sentence.children(particle))
    if sentence.is_tagged or has_object:
        return False
    return bool(OBJECT.fullmatch(letters)) and not _governs_noun(sentence.forms[particle:])


def _governs_noun(forms: Sequence[Form]) -> bool:
    """Whether the first is a preposition, as in "gave him a lift up the hill"."""
    if len(forms) < 2 or forms[0].lemma in ALWAYS_ADVERBS:
        return False
    if any(form.lemma in TIME_WORDS for form in forms[1:3]):
        return False
    return _letter(forms[1]) in "pdhqanv-" or forms[1].pos == "PRON"


def _letter(form: Form) -> str:
    by_pos = {"NOUN": "n", "PROPN": "n", "PRON": "p", "DET": "d", "ADJ": "a", "NUM": "a", "ADV": "r"}
    return WORD_LETTERS.get(form.surface.lower()) or LETTERS.get(form.tag) or by_pos.get(form.pos, "x")
