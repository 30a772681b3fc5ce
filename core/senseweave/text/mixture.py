"""Which languages some texts are in, where there may be more than one."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from senseweave.text.language import (
    CHINESE,
    HAN,
    KANA,
    SCRIPT_WEIGHTS,
    language_scores,
    nearest_language,
    recognize_language,
    sample_order,
    script_of,
)

SAMPLED_LINES = 400
# A second language in one script must make up this much of the sample, in lines that are this much likelier in it.
LEAST_SHARE, LEAST_CHARACTERS, LEAST_MARGIN = 0.04, 100, 20.0
# A sentence cannot reliably tell the languages of one group apart, so they are never taken for a mixture.
KINDRED = [
    {"no", "nb", "nn", "da", "sv"}, {"hr", "bs", "sr", "sl", "hbs"}, {"id", "ms"}, {"es", "gl", "ast"}, {"pt", "gl"},
    {"cs", "sk"}, {"nl", "af", "fy"}, {"de", "lb"}, {"fi", "et"}, {"bg", "mk"}, {"ca", "oc"}, {"el", "grc"},
    {"hi", "mr", "ne", "sa"}, {"fr", "wa", "gcf", "gcr"}, {"it", "vec", "lij"}, {"lv", "ltg"}, {"tr", "crh", "az"},
]  # fmt: skip
NO_LANGUAGE = "zxx"


@dataclass(frozen=True)
class Mixture:
    by_script: dict[str, list[str]]
    """The languages written in each script. Scripts and languages are listed with the commonest first."""

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Mixture":
        sizes: Counter[str] = Counter()
        samples: dict[str, list[str]] = defaultdict(list)
        for text in texts:
            lines = pieces(text)
            for line in lines[:: min(8, 1 + len(lines) // 60)]:
                if script := script_of(line):
                    sizes[script] += len(line) * SCRIPT_WEIGHTS.get(script, 1)
                    samples[script].append(line[:300])
                    if len(samples[script]) > 50 * SAMPLED_LINES:
                        samples[script] = _sample(samples[script])
        scripts = sorted(sizes, key=lambda script: (-sizes[script], script))
        return cls({script: _languages(_sample(samples[script]), script) for script in scripts} or {"LATIN": ["en"]})

    @property
    def main(self) -> str:
        return self.languages[0]

    @property
    def languages(self) -> list[str]:
        return list(dict.fromkeys(language for own in self.by_script.values() for language in own))

    def language_of(self, line: str) -> str:
        if self.main == "ja" and KANA.search(line):  # however many Latin names it holds
            return "ja"
        return nearest_language(line, self.by_script.get(script_of(line), [self.main]))

    def find(self, language: str) -> tuple[str, str] | None:
        """The script in which a language is written here, and the code under which it was recognized."""
        for script, languages in self.by_script.items():
            for recognized in languages:
                if _are_kindred(language, recognized):
                    return script, recognized
        return None


def pieces(text: str) -> list[str]:
    """Its lines, and in Chinese and Japanese its sentences."""
    return [line for line in text.replace("。", "。\n").split("\n") if line.strip()]


def _sample(lines: list[str]) -> list[str]:
    return heapq.nsmallest(SAMPLED_LINES, set(lines), key=sample_order)


def _languages(lines: list[str], script: str) -> list[str]:
    votes = _han_votes(lines) if script == HAN else _votes(lines)
    least = max(LEAST_SHARE * sum(map(len, lines)), LEAST_CHARACTERS / SCRIPT_WEIGHTS.get(script, 1))
    present: list[str] = []
    for language, characters in votes.most_common():
        if characters >= least and not any(_are_kindred(language, other) for other in present):
            present.append(language)
    if len(present) > 1:
        return present
    if script == HAN and votes:
        return [votes.most_common(1)[0][0]]
    language = recognize_language(lines)
    # A few Han characters among Latin names outweigh them all.
    return ["en" if script == "LATIN" and language in ("ja", "zh") else language]


def _han_votes(lines: list[str]) -> Counter[str]:
    """Lines of Han characters alone are common in Japanese too, as headings and names."""
    votes: Counter[str] = Counter()
    for line in lines:
        if KANA.search(line):
            votes["ja"] += len(line)
        elif CHINESE.search(line) and line.rstrip().endswith(("。", "？", "！")):
            votes["zh"] += len(line)
    return votes


def _votes(lines: list[str]) -> Counter[str]:
    """How many characters are in each language, counting for all but the commonest only what is beyond doubt."""
    prose = [line for line in lines if len(line.split()) >= 5 and sum(map(str.isalpha, line)) > 0.7 * len(line)]
    if sum(map(len, prose)) < 2 * LEAST_CHARACTERS:
        return Counter()
    scored = [(len(line), language_scores(line)) for line in prose]
    likeliest: Counter[str] = Counter()
    for size, scores in scored:
        likeliest[next(iter(scores))] += size
    first = likeliest.most_common(1)[0][0]
    votes = Counter({first: likeliest[first]})
    for size, scores in scored:
        best = next(iter(scores))
        if scores[best] - scores[first] >= LEAST_MARGIN:
            votes[best] += size
    del votes[NO_LANGUAGE]
    return votes


def _are_kindred(one: str, other: str) -> bool:
    return one == other or any(one in group and other in group for group in KINDRED)
