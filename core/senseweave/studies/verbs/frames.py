"""A verb's occurrences in a corpus, with the nouns that fill their cases."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from senseweave.clustering.runner import Clustering
from senseweave.data.from_table import table_usages
from senseweave.models.background import Background
from senseweave.senses.driver import cluster_usages
from senseweave.spec.spec import Spec
from senseweave.text.analyzer import advise
from senseweave.text.corpus import CorpusRecipe
from senseweave.text.records import Record
from senseweave.text.search import Hit, find_words
from senseweave.text.targets import Target
from senseweave.text.tokens import AnalyzedText, Form

NOUNS = ("NOUN", "PROPN")
BARE_CASES = {"obj": "obj", "dobj": "obj", "nsubj": "subj"}
PASSIVE_SUBJECTS = ("nsubj:pass", "nsubjpass")


class Filler(NamedTuple):
    case: str
    noun: str
    """The lemma of the whole compound."""
    head: str
    """The lemma of its last noun."""
    spelling: str
    head_spelling: str
    tokens: range
    hit: Hit


@dataclass(frozen=True)
class VerbFrames:
    verb: str
    case: str
    """The focus case: a particle such as を, `obj`, `subj` or a preposition."""
    hits: Sequence[Hit]
    """Every occurrence of the verb, in the corpus's order."""
    fillers: Sequence[Filler]
    """In every case."""
    background: Background

    @cached_property
    def focus(self) -> list[Filler]:
        return [filler for filler in self.fillers if filler.case == self.case]

    def cluster_phrases(self, fillers: Sequence[Filler], pipeline: Mapping[str, Any]) -> Clustering:
        """Run an ordinary pipeline on a phrase for each filler, such as 荷物を積む, whose target is the noun."""
        method = Spec({"pipeline": pipeline}).builder(self.background.language).base_method()
        usages = [
            usage for _, usage in table_usages(list(map(self._phrase, fillers)), self.background.recipe, quiet=True)
        ]
        return cluster_usages(method, usages, self.background)

    def _phrase(self, filler: Filler) -> Record:
        marker = "" if self.case in BARE_CASES.values() else self.case
        if self.background.language == "ja":
            before, after = "", marker + self.verb
        elif self.case == "subj":
            before, after = "", f" {self.verb}"
        else:
            before, after = " ".join(filter(None, [self.verb, marker])) + " ", ""
        return Record(self.verb, before + filler.spelling + after, start=len(before), end=len(before + filler.spelling))


def verb_frames(recipe: CorpusRecipe, verbs: Sequence[str], case: str, background: Background) -> list[VerbFrames]:
    if not all(entry.is_tagged for entry in recipe.open().entries):
        advise(recipe.analyzer, recipe.language)
    targets = {verb: Target.parse(verb, recipe.analyzer, recipe.language, pos="VERB") for verb in verbs}
    hits = list(find_words(recipe.open(), targets, recipe))
    frames = []
    for verb, target in targets.items():
        own = [hit for hit in hits if hit.word == verb]
        fillers = [filler for hit in own for filler in hit_fillers(hit, recipe)]
        frames.append(VerbFrames(target.word, case, own, fillers, background))
    return frames


def hit_fillers(hit: Hit, recipe: CorpusRecipe) -> Iterator[Filler]:
    text, sentence = hit.text, hit.text.sentences_around(hit.tokens)
    if hit.tokens.start in text.dependencies:
        found = list(parsed_arguments(text, sentence, hit.tokens))
    else:
        verb = range(hit.tokens.start - sentence.start, hit.tokens.stop - sentence.start)
        with recipe.analyzer.blamed():
            arguments = list(recipe.analyzer.arguments(text.forms[sentence.start : sentence.stop], verb))
        found = [(case, range(sentence.start + span.start, sentence.start + span.stop)) for case, span in arguments]
    for case, span in found:
        forms = text.forms[span.start : span.stop]
        if head := next((form for form in reversed(forms) if form.pos in NOUNS), None):
            yield Filler(case, *_names(forms, head, "" if recipe.language in ("ja", "zh") else " "), span, hit)


def _names(forms: Sequence[Form], head: Form, gap: str) -> tuple[str, str, str, str]:
    spelling = gap.join([*(form.surface.lower() for form in forms[:-1]), forms[-1].base])
    return gap.join(form.lemma for form in forms), head.lemma, spelling, head.base


def parsed_arguments(text: AnalyzedText, sentence: range, verb: range) -> Iterator[tuple[str, range]]:
    """From Universal Dependencies: the verb's dependents that have a case marker, or are bare objects or subjects.

    A passive counts as its active: the boxes are the object of "boxes were loaded by men", and the men its subject.
    """
    heads = {token: token + text.dependencies[token][0] for token in sentence if token in text.dependencies}
    dependents = [token for token in heads if heads[token] in verb and token not in verb]

    def relation(token: int) -> str:
        return text.relation(token).partition(":")[0]

    def bare_case(noun: int) -> str | None:
        if text.relation(noun) in PASSIVE_SUBJECTS:  # but in "she was given a book", the book is the object
            return None if any(BARE_CASES.get(relation(other)) == "obj" for other in dependents) else "obj"
        return None if text.relation(noun) == "nsubj:outer" else BARE_CASES.get(relation(noun))

    for noun in dependents:
        markers = [token for token in heads if heads[token] == noun and relation(token) == "case"]
        if markers and heads.get(markers[0] + 1) == markers[0]:
            continue  # a fixed phrase such as について
        case = text.forms[markers[0]].base.lower() if markers else bare_case(noun)
        if text.relation(noun) == "obl:agent":
            case = "subj"
        if case:
            first = noun
            while heads.get(first - 1) in range(first, noun + 1) and relation(first - 1) == "compound":
                first -= 1
            yield case, range(first, noun + 1)
