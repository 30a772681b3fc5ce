import re
from collections.abc import Iterator

from senseweave import Component, Document, Reader, Source, hookimpl, read_table
from senseweave.toolkit import has_columns, unwrap

TEXT_COLUMNS = ("text", "body", "content", "sentence", "本文")
CITATION_COLUMNS = ("id", "title", "date", "period", "translation")


class DocumentTable(Reader):
    """A corpus as JSON Lines, CSV or TSV: `text`, and optionally `id`, `title`, `date`, `period`, `translation`.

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
    # In a .txt file, a line that reads "text" is prose, not a header.
    if source.suffix in (".txt", "") and not re.match(r"\s*\{|[^\n]*\t", source.head):
        return None
    return next((column for column in TEXT_COLUMNS if has_columns(source, [column])), None)


@hookimpl
def register_components() -> list[type[Component]]:
    return [DocumentTable]
