from senseweave import Benchmark, Component, Download, hookimpl


class Semeval2010(Benchmark):
    """SemEval-2010 task 14, test set: 8,915 usages of 100 words."""

    language = "en"
    licence = "not stated"
    citation = "Manandhar, Klapaftis, Dligach and Pradhan 2010, SemEval-2010 Task 14."
    path = "en/semeval2010/test_data"
    gold = "en/semeval2010/evaluation/unsup_eval/keys/all.key"
    extras = ("en/semeval2010/evaluation/sup_eval/80_20/all",)
    protocol = "semeval2010"
    downloads = (
        Download(
            "https://www.cs.york.ac.uk/semeval2010_WSI/files/test_data.tar.gz",
            {"nouns/*.xml": path, "verbs/*.xml": path},
        ),
        Download(
            "https://www.cs.york.ac.uk/semeval2010_WSI/files/evaluation.zip",
            {
                "unsup_eval/keys/all.key": "en/semeval2010/evaluation",
                "80_20/all/mapping.?.key": "en/semeval2010/evaluation/sup_eval",
                "80_20/all/test.?.key": "en/semeval2010/evaluation/sup_eval",
            },
        ),
    )
    checksum = "603bd5ee7516ee9401a7bdbb31c978242ef21f05104eda8002f1cee2a49d2201"


class Semeval2013(Benchmark):
    """SemEval-2013 task 13, test set: 4,664 usages of 50 words, with graded senses."""

    language = "en"
    licence = "not stated"
    citation = "Jurgens and Klapaftis 2013, SemEval-2013 Task 13."
    path = "en/semeval2013/contexts/xml-format"
    gold = "en/semeval2013/keys/gold/all.key"
    protocol = "semeval2013"
    downloads = (
        Download(
            "https://www.cs.york.ac.uk/semeval-2013/task13/data/uploads/semeval-2013-task-13-test-data.zip",
            {"contexts/xml-format/*.xml": "en/semeval2013", "keys/gold/all.key": "en/semeval2013"},
        ),
    )
    checksum = "de038c9703715f8b587a7524dbe3e59ddba3e1a7bd4724ad8ab3765a3ad641f6"


@hookimpl
def register_components() -> list[type[Component]]:
    return [Semeval2010, Semeval2013]
