from senseweave import Benchmark, Component, Download, hookimpl

REPOSITORY = "https://raw.githubusercontent.com/ltgoslo/axolotl24_shared_task"


class Axolotl(Benchmark):
    licence = "the repository is GPL-3.0"
    citation = "Fedorova et al. 2024, the AXOLOTL'24 shared task."
    protocol = "axolotl"


class AxolotlFi(Axolotl):
    """AXOLOTL-24, Finnish dev set: usages in two periods, with glosses."""

    language = "fi"
    path = "multi/axolotl24/axolotl.dev.fi.tsv"
    downloads = (
        Download(f"{REPOSITORY}/ecc3d6d884a0853a70d8a00b18482a1f54c2155d/data/finnish/axolotl.dev.fi.tsv", to=path),
    )
    checksum = "1f652548982f28c626ea03b99ea3a6aa2ae21e0f370647835670feae0a895c79"


class AxolotlRu(Axolotl):
    """AXOLOTL-24, Russian dev set: usages in two periods, with glosses."""

    language = "ru"
    path = "multi/axolotl24/axolotl.dev.ru.tsv"
    downloads = (
        Download(f"{REPOSITORY}/129c8aa25820b1f36137a4532c04cc6dff8376c1/data/russian/axolotl.dev.ru.tsv", to=path),
    )
    checksum = "b29b74ab902ebfbf06d6c9fa0abef1953275a34b26d13d13e8a209c2a1026aad"


@hookimpl
def register_components() -> list[type[Component]]:
    return [AxolotlFi, AxolotlRu]
