from senseweave import Benchmark, Component, Download, hookimpl

# The copy that SenseClusters distributes, from a mirror of its CPAN releases.
SENSECLUSTERS = (
    "https://raw.githubusercontent.com/gitpan/Text-SenseClusters/676e536c0951c25aceb1312c8baadf7158601439/samples/Data"
)


class Senseval2(Benchmark):
    """Senseval-2's English lexical sample, training set: 73 words."""

    language = "en"
    licence = "not stated"
    citation = "Kilgarriff 2001 and Palmer et al. 2001, the English tasks of Senseval-2."
    path = "en/senseval2/eng-lex-sample.training.xml.gz"
    downloads = (Download(f"{SENSECLUSTERS}/eng-lex-sample.training.xml.gz", to=path),)
    checksum = "fdec1d77854cc87b17bb3b53ba4a7c81e194aee66a1a69061d4d7b457ba68fde"


class Senseval2Evaluation(Benchmark):
    """Senseval-2's English lexical sample, evaluation set: 4,328 usages of 73 words."""

    language = "en"
    licence = Senseval2.licence
    citation = Senseval2.citation
    path = "en/senseval2/eng-lex-sample.evaluation.xml.gz"
    gold = "en/senseval2/eng-lex-sample.key.gz"
    downloads = (
        Download(f"{SENSECLUSTERS}/eng-lex-sample.evaluation.xml.gz", to=path),
        Download(f"{SENSECLUSTERS}/eng-lex-sample.key.gz", to=gold),
    )
    checksum = "2ad2d8e9c2e6c014325d1e1b593e0028d2f607ce4b00e7d95aa0bdf25b7ba73c"


class LineHardServeInterest(Benchmark):
    """Four English words with 2,368 to 4,378 usages each, as NLTK distributes them."""

    language = "en"
    licence = "not stated"
    citation = "Leacock et al. (line, hard, serve); Bruce and Wiebe 1994 (interest). Converted by Ted Pedersen."
    path = "en/line-hard-serve-interest"
    downloads = (
        Download(
            "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/senseval.zip",
            {"*.pos": path},
            sha256="fbcb658b562969e47a19a45e04c452d874755d157db936d815ca391ca88bfdea",
        ),
    )
    checksum = "4b54543d2aaed680e8ad741c7d2b93e6d3348bf294712bd006602bcc88f2b33f"


@hookimpl
def register_components() -> list[type[Component]]:
    return [Senseval2, Senseval2Evaluation, LineHardServeInterest]
