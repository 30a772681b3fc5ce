"""Filler extraction from raw text, against the dependencies of UD Japanese GSD (dev)."""

from timing import data

import senseweave
from senseweave.data.collection import Collection
from senseweave.data.settings import DataSettings
from senseweave.studies.verbs.frames import NOUNS, parsed_arguments

CASES = ("を", "が", "に", "へ", "から", "まで", "で")

if __name__ == "__main__":
    recipe = Collection(DataSettings(path=[data("ja/ud-gsd/ja_gsd-ud-dev.conllu")]), senseweave.Runtime()).recipe
    corpus = recipe.open()
    # Each is (case, sentence, where the noun ends, where the verb starts), in characters.
    gold, found = set(), set()
    for text in corpus.texts(range(len(corpus.entries))).values():
        for first, stop in zip(text.sentence_bounds, text.sentence_bounds[1:], strict=False):
            origin, sentence = int(text.starts[first]), text.text[text.starts[first] : text.end(stop - 1)]
            for verb in (n for n in range(first, stop) if text.forms[n].pos == "VERB"):
                for case, noun in parsed_arguments(text, range(first, stop), range(verb, verb + 1)):
                    if text.forms[noun[-1]].pos in NOUNS:
                        gold.add((case, sentence, text.end(noun[-1]) - origin, int(text.starts[verb]) - origin))
            starts, forms = zip(*recipe.analyzer.tokens(sentence, "ja"), strict=True)
            for verb in (n for n, form in enumerate(forms) if form.pos == "VERB"):
                # 投与する is one verb, which starts at its noun.
                begin = verb - (forms[verb].base in ("する", "できる") and verb > 0 and "サ変" in forms[verb - 1].tag)
                for case, noun in recipe.analyzer.arguments(forms, range(begin, verb + 1)):
                    if any(forms[n].pos in NOUNS for n in noun):
                        found.add((case, sentence, starts[noun[-1]] + len(forms[noun[-1]].surface), starts[begin]))
    for cases in [*zip(CASES, strict=True), CASES]:
        truth, guess = ({each for each in side if each[0] in cases} for side in (gold, found))
        hits = len(truth & guess)
        print(
            f"{' '.join(cases)}: {len(truth)} gold, precision {hits / len(guess):.2f}, recall {hits / len(truth):.2f}"
        )
