from senseweave import Benchmark, Component, Download, hookimpl


class DwugEn(Benchmark):
    """DWUG EN 3.0.0: 46 words in two periods."""

    language = "en"
    licence = "CC BY-ND 4.0"
    citation = "Schlechtweg et al. 2021, DWUG: A large Resource of Diachronic Word Usage Graphs in Four Languages."
    path = "en/dwug"
    downloads = (
        Download(
            "https://zenodo.org/records/14028531/files/dwug_en.zip?download=1",
            {
                "data/*/uses.csv": path,
                "clusters/opt/*.csv": path,
                "stats/opt/stats.csv": path,
                "stats/opt/stats_groupings.csv": path,
            },
        ),
    )
    checksum = "e1b13769facb2f3e796520108532abc97adb956cd3693220ef1a4f75cba6c268"


@hookimpl
def register_components() -> list[type[Component]]:
    return [DwugEn]
