"""Whether the quotation marks in a tab-separated file enclose cells, or are part of the text."""

import re
from typing import NamedTuple

QUOTED_CELL = re.compile(r'(?<![^\t\r\n])"((?:[^"]++|"")*+)"(?![^\t\r\n])')


class Quoting(NamedTuple):
    is_literal: bool
    is_certain: bool = True


def tsv_quoting(lines: list[str]) -> Quoting:
    """Spreadsheets quote the cells of a TSV file, but most programs write the text as it is."""
    if lines[0].startswith('"'):
        return Quoting(False)
    text = "".join(lines)
    quoted = QUOTED_CELL.findall(text)
    if not quoted or '"' in QUOTED_CELL.sub("", text):
        return Quoting(True)
    tabs = lines[0].count("\t")
    if any(cell.count("\t") >= max(tabs, 1) and "\n" in cell for cell in quoted):
        return Quoting(True)  # such a "cell" would swallow whole rows
    if any(re.search(r'["\t\r\n]', cell) for cell in quoted):
        return Quoting(False)
    is_by_a_spreadsheet = all("," in cell for cell in quoted) or len(quoted) >= len(lines) - 1
    return Quoting(not is_by_a_spreadsheet, is_certain=False)
