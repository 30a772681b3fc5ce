from collections.abc import Iterator

from senseweave import Component, Document, Reader, Source, hookimpl, read_table
from senseweave.toolkit import header_line, unwrap

TEXT_COLUMNS = ("text", "body", "content", "sentence", "本文")
CITATION_COLUMNS = ("id", "title", "date", "period", "translation")


class DocumentTable(Reader):
    """A corpus as a table: `text`, and optionally `id`, `title`, `date`, `period` and `translation`.

    Other columns become the document's attributes.
    """

    priority = -2
    gives_documents = True

    def recognizes(self, source: Source) -> bool:
        return _text_column(source) is not None

    def read(self, source: Source) -> Iterator[Document]:
        column = _text_column(source) or "text"
        for row in read_table(source, [column]):
            if column not in row.cells:
                raise row.error(f"this row has no '{column}'. Add one, or delete the row.")
            name = row.label("id") or row.label("document")
            citation = row.place, row["title"], row["date"], row.label("period")
            known = [column, *CITATION_COLUMNS] if row["id"] else [column, *CITATION_COLUMNS, "document"]
            attributes = {heading: cell for heading, cell in row.others(known).items() if cell.strip()}
            yield Document(name, unwrap(row[column]), *citation, translation=row["translation"], attributes=attributes)


def _text_column(source: Source) -> str | None:
    lines = {column: header_line(source, [column]) for column in TEXT_COLUMNS}
    # A later line that names one is a row, such as one whose `type` is "text".
    first = min(filter(None, lines.values()), default=None)
    if first is None or (source.suffix in (".txt", ".text", "") and not _begins_as_table(source, first)):
        return None
    return next(column for column, line in lines.items() if line == first)


def _begins_as_table(source: Source, header: int) -> bool:
    """A text file is prose, unless it begins as JSON or with a tab-separated header."""
    opening = source.head.lstrip()
    return opening.startswith(("{", "[")) or (header == 1 and "\t" in opening.partition("\n")[0])


@hookimpl
def register_components() -> list[type[Component]]:
    return [DocumentTable]
