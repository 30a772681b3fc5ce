import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from senseweave import Component, Definition, Dictionary, hookimpl, read_table, single_source
from senseweave.toolkit import Row, has_columns


class Table(Dictionary):
    """Your own dictionary as CSV, TSV or JSON Lines: `word`, `sense`, `gloss` and `example`.

    Repeat a sense on more rows to give it more examples. Without `sense`, a word's glosses are numbered.
    """

    priority = -1

    def recognizes(self, path: Path) -> bool:
        return path.is_file() and has_columns(single_source(path), ("word", "gloss"))

    def read(self, path: Path) -> Iterator[Definition]:
        words: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
        numbers: dict[str, dict[str, int]] = defaultdict(dict)
        for row in read_table(single_source(path), ("word", "gloss")):
            word = row.required("word")
            numbered = numbers[word].setdefault(row["gloss"], len(numbers[word]) + 1)
            words[word][row.required("sense") if "sense" in row.cells else str(numbered)].append(row)
        for word, senses in words.items():
            # Sorting by id keeps the order of the rows from mattering.
            for sense in sorted(senses, key=lambda sense: re.sub(r"\d+", lambda digits: digits[0].zfill(12), sense)):
                glosses, examples = (
                    sorted({row[column] for row in senses[sense]} - {""}) for column in ("gloss", "example")
                )
                if not glosses and not examples:
                    raise senses[sense][0].error(
                        "this sense has neither a gloss nor an example. Add one, or delete the row."
                    )
                yield Definition([word], sense, "; ".join(glosses), examples)


@hookimpl
def register_components() -> list[type[Component]]:
    return [Table]
