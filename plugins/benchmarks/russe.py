from senseweave import Benchmark, Component, Download, hookimpl

RELEASE = "https://raw.githubusercontent.com/nlpub/russe-wsi-kit/a5e7334fb75c33144717ed2b711bbb3be68ffdb5/data/main"


class Russe(Benchmark):
    language = "ru"
    licence = "not stated"
    citation = "Panchenko et al. 2018, RUSSE'2018: A Shared Task on Word Sense Induction for the Russian Language."
    protocol = "russe"


class WikiWiki(Russe):
    """RUSSE 2018, the wiki-wiki training set: 439 usages of 4 words."""

    path = "multi/russe2018/wiki-wiki/train.csv"
    downloads = (Download(f"{RELEASE}/wiki-wiki/train.csv", to=path),)
    checksum = "3b2d1096bd0050a369e5b659e6115adf61b9bc10fc0b015036da143472e6c36c"


class ActiveDict(Russe):
    """RUSSE 2018, the active-dict training set: 2,073 usages of 85 words."""

    path = "multi/russe2018/active-dict/train.csv"
    downloads = (Download(f"{RELEASE}/active-dict/train.csv", to=path),)
    checksum = "a1a834f7ad669224b997b0d0a58df71bc4812dfb04363129ab092cc2f9de01fe"


@hookimpl
def register_components() -> list[type[Component]]:
    return [WikiWiki, ActiveDict]
