from senseweave import Benchmark, Component, Download, hookimpl

RELEASE = "https://raw.githubusercontent.com/anya-bel/fullcorpus_wsi/2a4f9db925321002ae02019f3c58517c59d1cea1"


class SemcorWsi(Benchmark):
    """SemCor-WSI, dev set: 15,308 usages of 1,271 words, at their natural frequencies."""

    language = "en"
    licence = "that of SemCor 3.0, Princeton University"
    citation = "Mosolova, Candito and Ramisch 2025, In the LLM Era, Word Sense Induction Remains Unsolved."
    path = "en/semcor-wsi/semcorwsi_dataset_all_dev.csv"
    protocol = "semcor-wsi"
    downloads = (Download(f"{RELEASE}/datasets/semcorwsi_dataset_all_dev.csv", to=path),)
    checksum = "b470350aff4ae1ce70e35b439d2619b6e4511cf64e28c4802c56d42c5d5205b0"


@hookimpl
def register_components() -> list[type[Component]]:
    return [SemcorWsi]
