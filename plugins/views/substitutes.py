import hashlib
import itertools
import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from pydantic import field_validator

from senseweave import Background, Component, NamedMatrix, Usage, hookimpl, param
from senseweave.toolkit import CONTENT_POS, Arrays, Encoder, Floats, Marked, Vectors, Vocabulary

from .neural import NeuralView

PATTERNS = {
    "en": ["{target}", "{target} (or even {mask})"],
    "ru": ["{target} или {mask}", "{mask} или {target}"],
}
ANY_LANGUAGE = ["{target}", "{mask}"]


class Substitutes(NeuralView):
    """The lemmas that a masked language model would put in the target's place. Needs the neural extra.

    A target of several subwords becomes one mask. In Japanese, the auxiliaries after it stay.
    """

    names_senses = True
    english_model = "google-bert/bert-base-uncased"
    multilingual_model = "FacebookAI/xlm-roberta-base"

    patterns: list[str] = param(
        [],
        "Texts to put in the target's place, whose states at {mask}, or else at {target}, are averaged. "
        "By default, two that suit the language.",
    )
    count: int = param(200, "How many of the likeliest tokens to keep.", ge=1, le=5000)
    temperature: float = param(
        2.0, "Logits are divided by this. A lemma's weight is the square root of its probability.", gt=0
    )

    @field_validator("patterns")
    @classmethod
    def _have_a_slot(cls, patterns: list[str]) -> list[str]:
        if not all("{mask}" in pattern or "{target}" in pattern for pattern in patterns):
            raise ValueError("each pattern needs {mask} or {target}")
        return patterns

    def encoded(self, usages: Sequence[Usage], background: Background) -> list[Floats]:
        encoder = self.encoder(background.language)
        patterns = self.patterns or PATTERNS.get(background.language, ANY_LANGUAGE)
        inputs = [[_filled(pattern, usage, self.window) for pattern in patterns] for usage in usages]
        return background.cache.rows(
            [encoder.identity, self.count],
            inputs,
            lambda batch: encoder.predictions(batch, self.count),
            "Predicting substitutes",
            spread=True,
        )

    def vectors(self, usages: Sequence[Usage], background: Background) -> Vectors:
        ids, logits = np.hsplit(np.array(self.encoded(usages, background)), 2)
        lemma_of = _lemmatizer(self.encoder(background.language), background)
        probabilities = np.exp((logits - logits[:, :1]) / self.temperature)
        bags = []
        for usage, tokens, weights in zip(usages, ids.astype(int).tolist(), probabilities.tolist(), strict=True):
            bag: dict[str, float] = defaultdict(float)
            for token, weight in zip(tokens, weights, strict=True):
                bag[lemma_of(token)] += weight
            for useless in ("", usage.word.lower(), usage.target.lemma):
                bag.pop(useless, None)
            bags.append(bag)
        lemmas = Vocabulary(sorted(set().union(*bags)))
        return NamedMatrix(self.adjusted(lemmas.rows(bags).sqrt().astype(np.float32), usages), lemmas.words)


def _filled(pattern: str, usage: Usage, window: int) -> Marked:
    left, target, right = usage.passage(window)
    if usage.language == "ja" and target.endswith(ending := _ending(usage)):
        target, right = target.removesuffix(ending), ending + right
    is_masked = "{mask}" in pattern
    before, _, after = (
        part.replace("{target}", target) for part in pattern.partition("{mask}" if is_masked else "{target}")
    )
    return Marked(left + before, None if is_masked else target, after + right)


def _ending(usage: Usage) -> str:
    """The function words with which the marked span ends."""
    forms = usage.analyzed.forms[usage.span.start + 1 : usage.span.stop]
    return "".join(
        reversed([form.surface for form in itertools.takewhile(lambda f: f.pos in ("AUX", "ADP"), reversed(forms))])
    )


def _lemmatizer(encoder: Encoder, background: Background) -> Callable[[int], str]:
    """From a token id to a lemma, or to '' for punctuation and the inner pieces of words."""

    def spellings() -> Arrays:
        return {"text": np.frombuffer(json.dumps(encoder.spellings()).encode(), dtype=np.uint8)}

    def build() -> Callable[[int], str]:
        key = hashlib.sha256(str(encoder.identity).encode()).hexdigest()
        texts = json.loads(background.cache.fetch("models", key, spellings)["text"].tobytes())
        return cache(lambda token: _lemma(texts[token], background) if token < len(texts) else "")

    return background.remember(f"lemmas {encoder.model}", build)


def _lemma(text: str, background: Background) -> str:
    word = text.strip()
    if background.language in ("ja", "zh", "th"):
        forms = [form for form in background.analyze(word) if form.pos in CONTENT_POS] if word.isalpha() else []
        return "".join(form.surface for form in forms[:-1]) + forms[-1].lemma if forms else ""
    if not (text.startswith(" ") and word.isalpha() and len(word) > 1):
        return ""
    forms = background.analyze(word.lower())
    return forms[0].lemma if len(forms) == 1 else word.lower()


@hookimpl
def register_components() -> list[type[Component]]:
    return [Substitutes]
