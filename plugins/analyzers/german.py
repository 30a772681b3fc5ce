import re
from collections.abc import Iterator
from functools import lru_cache

from senseweave import Component, Form, hookimpl
from senseweave.toolkit import sentence_spans

from .lexicon import guessed_lemma, lemma_key, listed_lemma, plain
from .unicode_words import UnicodeWords, unicode_words, word_form

NOUNS = ("NOUN", "PROPN")
NOT_NOUNS = ("WORD", "VERB", "AUX", "ADJ", "ADV", "ADP", "DET", "PRON", "PART", "CCONJ", "SCONJ", "INTJ")
POLITE = {"Sie", "Ihnen", "Ihr", "Ihre", "Ihrem", "Ihren", "Ihrer", "Ihres", "Du", "Dich", "Dir", "Euch"}
AFTER_OPENING_VERB = {
    "ich", "du", "er", "sie", "es", "wir", "ihr", "man", "mich", "mir", "dich", "dir", "sich", "uns", "euch", "ihn",
    "ihm", "die", "das", "den", "dem", "ein", "eine", "einen", "bitte", "doch", "mal", "nicht",
}  # fmt: skip
PARTICIPLE = re.compile(r"^(\w*?)ge(\w{2,}(?:t|en))$")
# A full stop after these ends no sentence: "am 3. Mai", "bzw. Regen".
RUNS_ON = re.compile(r"(?:(?<![\d.,])\d{1,2}|\b(?:bzw|ca|vgl|ggf|evtl|sog|inkl|Nr|Hr|Fr|Str|Abs|Mio|Mrd|geb))\.$")


class German(UnicodeWords):
    """Unicode words and simplemma's lemmas, with nouns told by their capital, and separable verbs put together."""

    name = "de"

    def sentences(self, text: str, language: str) -> Iterator[tuple[int, int]]:
        first = None
        for start, end in sentence_spans(text):
            first = start if first is None else first
            runs_on = RUNS_ON.search(text, max(start, end - 6), end) and text[end : end + 1] == " "
            if not (runs_on and end - first < 1000 and text[end + 1 : end + 2].strip()):
                yield first, end
                first = None

    def tokens(self, sentence: str, language: str) -> Iterator[tuple[int, Form]]:
        words = list(unicode_words(sentence))
        is_opening = True
        for number, (start, surface) in enumerate(words):
            following = words[number + 1][1].lower() if number + 1 < len(words) else ""
            is_noun = _is_noun(surface, is_opening or surface.isupper(), following in AFTER_OPENING_VERB)
            yield start, _form(surface, is_noun)
            is_opening = surface in ":„»" or (is_opening and not surface[0].isalnum())

    def ruled_out(self, word: str, pos: str, language: str) -> tuple[str, ...]:
        """Essen is the noun and essen the verb, but bank can only be Bank."""
        if pos:
            return ("WORD",) if pos == "NOUN" and _is_noun(word.capitalize(), False, False) else ()
        if word.isupper():
            return ()
        if word[:1].isupper():
            return NOT_NOUNS if _has_noun(word) and listed_lemma(word.lower(), "de") else ()
        return NOUNS if lemma_key(listed_lemma(word, "de") or "", "de") == lemma_key(word, "de") else ()

    def adopt(self, form: Form, language: str) -> Form:
        is_noun = form.pos == "WORD" and form.lemma[:1].isupper()
        return super().adopt(form._replace(pos="NOUN") if is_noun else form, language)

    def readings(self, form: Form, language: str) -> list[Form]:
        if not form.surface.isalpha():
            return []
        readings = [_form(form.surface, False)] if _other_lemma(form.surface) else []
        readings += [Form(form.surface, verb, verb, "VERB", "WORD") for verb in _verbs(form.surface)]
        return readings + [_form(form.surface, True)._replace(lemma=noun) for noun in _nouns(form.surface)]

    def settled(self, form: Form, parsed: Form, language: str) -> Form:
        """The pipeline picks the part of speech, and chooses among the lemmas that the lists allow for it."""
        if form.pos not in ("NOUN", "WORD"):
            return form
        surface, lemma = form.surface, lemma_key(parsed.base, "de")
        if parsed.pos in NOUNS and form.pos == "WORD" and surface.istitle() and form.lemma in _verbs(surface):
            return form._replace(pos="VERB")  # pipelines trained on news take "Ruf mich an" for a noun
        if parsed.pos in NOUNS and (surface[0].isupper() or _has_noun(surface)):
            noun = _form(surface, True)
            return noun._replace(lemma=lemma if lemma in _nouns(surface) else noun.lemma, pos=parsed.pos)
        if form.pos == "NOUN" and not _other_lemma(surface):
            return form
        other = _form(surface, False)
        if parsed.pos in NOUNS:
            return other
        if parsed.pos not in ("VERB", "AUX"):
            return other._replace(lemma=lemma if listed_lemma(lemma, "de") else other.lemma, pos=parsed.pos)
        verbs = _verbs(surface)
        if lemma not in verbs:
            is_known = other.lemma.endswith("n") and _other_lemma(surface)
            lemma = next(iter(verbs), other.lemma if is_known or not _is_infinitive(lemma) else lemma)
        return Form(surface, lemma, lemma, parsed.pos, parsed.tag)


def _other_lemma(word: str) -> str | None:
    """Its lemma if it is not a noun, in the present spelling or the one before 1996."""
    lower = plain(word).lower()
    return listed_lemma(lower, "de") or listed_lemma(lower.replace("ß", "ss"), "de")


def _nouns(word: str) -> list[str]:
    """The lists have one lemma for each form, so Wünschen is not under Wunsch, though Wünsche is."""
    if not _has_noun(word):
        return []
    spellings = [word, word.removesuffix("n"), word.removesuffix("s")]
    lemmas = (listed_lemma(plain(spelling).capitalize(), "de") for spelling in spellings)
    return list(dict.fromkeys(lemma_key(lemma, "de") for lemma in lemmas if lemma))


@lru_cache(maxsize=500_000)
def _verbs(word: str) -> list[str]:
    """The verbs that it may be a form of, with the one that the lists give first."""
    lower = plain(word).lower()
    spellings = [lower.replace("gegessen", "essen"), lower.replace("ß", "ss")]
    if _other_lemma(word):
        spellings += [lower + "n", lower + "en", lower.removesuffix("en"), lower.removesuffix("t") + "en"]
        for prefix, stem in PARTICIPLE.findall(lower):  # gedacht as dachte, and geboten as bot
            spellings += [prefix + stem + "e", prefix + stem.removesuffix("en"), prefix + stem]
    lemmas = filter(None, (listed_lemma(spelling, "de") for spelling in spellings))
    return list(dict.fromkeys(lemma_key(lemma, "de") for lemma in lemmas if _is_infinitive(lemma)))


def _is_infinitive(lemma: str) -> bool:
    """Only a verb has a present participle."""
    participles = (lemma + "d", lemma[:-1] + "end")
    return lemma.islower() and lemma.endswith("n") and any(listed_lemma(form, "de") for form in participles)


def _has_noun(word: str) -> bool:
    return (listed_lemma(plain(word).capitalize(), "de") or "")[:1].isupper()


@lru_cache(maxsize=500_000)
def _is_noun(surface: str, case_says_nothing: bool, precedes_pronoun: bool) -> bool:
    if not surface[0].isalpha() or surface in POLITE:
        return False
    other = _other_lemma(surface)
    if not surface[0].isupper():
        return other is None and _has_noun(surface)
    if other is None or not case_says_nothing:
        return True
    # "Fragen bleiben" begins with a noun, but "Fragen Sie" and "Aber" do not.
    is_verb_too = other.endswith(("en", "ln", "rn")) and listed_lemma(other[:-1].removesuffix("e") + "t", "de")
    return _has_noun(surface) and bool(is_verb_too) and not precedes_pronoun


def _singular(word: str) -> str:
    """The lists take some dative plurals, such as Wegen, for lemmas. A real one has forms of its own."""
    lemma = listed_lemma(word[:-1], "de") if word.endswith("en") and not listed_lemma(word + "s", "de") else None
    return lemma if lemma and len(lemma) < len(word) - 1 else word


def _is_past(word: str) -> bool:
    """The lists miss some past tenses that are spelt like another word, such as stand, but have their plurals."""
    verb = listed_lemma(word + "en", "de") or ""
    is_adjective = listed_lemma(word + "er", "de") is not None
    return verb != word + "en" and not is_adjective and _verbs(word)[:1] == [lemma_key(verb, "de")]


@lru_cache(maxsize=500_000)
def _form(surface: str, is_noun: bool) -> Form:
    form = word_form(surface, "de")
    if form.pos != "WORD":
        return form
    word = plain(surface).capitalize() if is_noun else plain(surface).lower()
    lemma = (listed_lemma(word, "de") if is_noun else _other_lemma(word)) or guessed_lemma(word, "de")
    if is_noun and not lemma[0].isupper():  # made from a verb or an adjective, as in "beim Laufen"
        lemma = word
    if is_noun and lemma == word and not _is_infinitive(word.lower()):
        lemma = _singular(word)
    elif not is_noun and not _is_infinitive(lemma) and _is_past(word):
        lemma = _verbs(word)[0]
    return Form(surface, lemma_key(lemma, "de"), word, "NOUN" if is_noun else "WORD", "WORD")


@hookimpl
def register_components() -> list[type[Component]]:
    return [German]
