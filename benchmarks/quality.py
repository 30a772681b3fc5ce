"""A preset's scores on the public sets, from `induce` and the official protocols.

Usage: quality.py PRESET SET...
"""

import sys
from tempfile import TemporaryDirectory

from timing import data

import senseweave

# The usages, the gold key if it is another file, and the protocol.
SETS = {
    "semeval2010": ("en/semeval2010/test_data", "en/semeval2010/evaluation/unsup_eval/keys/all.key", "semeval2010"),
    "semeval2013": ("en/semeval2013/contexts/xml-format", "en/semeval2013/keys/gold/all.key", "semeval2013"),
    "semcor-wsi": ("en/semcor-wsi/semcorwsi_dataset_all_dev.csv", None, "semcor-wsi"),
    "tatoeba": ("ja/tatoeba-senses.tsv", None, "thesis"),
    "wiki-wiki": ("multi/russe2018/wiki-wiki/train.csv", None, "russe"),
    "active-dict": ("multi/russe2018/active-dict/train.csv", None, "russe"),
    "line-hard-serve-interest": ("en/line-hard-serve-interest", None, "thesis"),
}
SHOWN = ("avg", "v-measure", "paired-f", "fuzzy-nmi", "fuzzy-b-cubed", "b-cubed-f", "ari", "clusters")


def scores(preset: str, name: str, sample: int = 2000) -> str:
    usages, gold, protocol = SETS[name]
    with TemporaryDirectory() as folder:
        senseweave.induce(data(usages), folder, preset=preset, sample=sample)
        found = senseweave.score(data(gold or usages), f"{folder}/assignments.tsv", protocol)
    return "  ".join(f"{metric} {found[metric]:.3f}" for metric in SHOWN if metric in found)


if __name__ == "__main__":
    preset, *names = sys.argv[1:]
    for name in names:
        for sample in (5000, 2000, 500) if name == "line-hard-serve-interest" else (2000,):
            print(f"{preset}  {name}  sample {sample}:  {scores(preset, name, sample)}", flush=True)
