import html
import re
from collections.abc import Iterator

from senseweave import Component, Document, Reader, Source, hookimpl

from .spacing import gap, one_line

TIME = r"(?:\d+:)?\d\d?:\d\d[,.]\d{1,3}"
TIMING = re.compile(rf"^\s*{TIME}\s*-->\s*{TIME}", re.MULTILINE)
OPENINGS = {
    "vtt": re.compile(r"\s*WEBVTT\b"),
    "ass": re.compile(r"\s*\[Script Info\]", re.IGNORECASE),
    "srt": re.compile(rf"\s*(?:\d+\s+)?{TIME}\s*-->"),
}
RUBY = re.compile(r"<rt>.*?(?:</rt>|(?=</ruby>))")
INNER_TIME = re.compile(rf"<{TIME}>")
SPEAKER_DASH = re.compile(r"^[-–—]\s*(?=\D)")
# After a silence this long, a new sentence begins even without a full stop.
PAUSE_MILLISECONDS = 2000


class Subtitles(Reader):
    """SubRip, WebVTT or SubStation Alpha subtitles, as one document. A sentence may run over several cues."""

    priority = 1
    gives_documents = True

    def recognizes(self, source: Source) -> bool:
        is_named_so = source.suffix in (".srt", ".vtt") and TIMING.search(source.head) is not None
        return is_named_so or any(opening.match(source.head) for opening in OPENINGS.values())

    def read(self, source: Source) -> Iterator[Document]:
        import pysubs2

        text = source.text()
        kind = next((name for name, opening in OPENINGS.items() if opening.match(text)), "srt")
        try:
            cues = pysubs2.SSAFile.from_string(_only_cues(text) if kind == "vtt" else text, kind)
        except (pysubs2.Pysubs2Error, ValueError, LookupError, TypeError) as error:
            raise source.error(None, f"these subtitles cannot be read ({error}). Save them again.") from error
        pieces, last_end = [""], 0
        for cue in sorted((cue for cue in cues if cue.is_text), key=lambda cue: cue.start):
            after_pause = cue.start - last_end >= PAUSE_MILLISECONDS
            for number, line in enumerate(filter(None, map(one_line, html.unescape(cue.plaintext).split("\n")))):
                spoken = SPEAKER_DASH.sub("", line)
                # Japanese and Chinese subtitles have no full stops, so there each cue is a sentence.
                is_new = spoken != line or (number == 0 and (after_pause or not gap(pieces[-1], spoken)))
                pieces += ["\n" if is_new else gap(pieces[-1], spoken), spoken]
            last_end = max(last_end, cue.end)
        yield Document(source.name, "".join(pieces).strip(), source.name)


def _only_cues(text: str) -> str:
    """The library would take WebVTT's notes, styles and cue names for more text of the cue before them."""
    cues = []
    for block in re.split(r"\n{2,}", text):
        if timing := TIMING.search(block):
            cues.append(INNER_TIME.sub("", RUBY.sub("", block[timing.start() :])))
    return "\n\n".join(cues)


@hookimpl
def register_components() -> list[type[Component]]:
    return [Subtitles]
