"""The time of each action of `senseweave serve`: over HTTP, and for the concordance also in Chromium.

    python benchmarks/serve.py [LINES...] [--preset classic]

The lines are the sample's sentences on `bank`, with random words of the sample added so that none is a repeat.
The server starts with an empty cache. CPU time is that of the server and of the process that finds senses.
"""

import argparse
import csv
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import psutil

import senseweave

WORD = "bank"
SAMPLE = Path(senseweave.__file__).parent / "sample" / "homonyms.tsv"
LINES_IN_DOCUMENT = 10


def write_corpus(path: Path, count: int) -> None:
    with SAMPLE.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    sentences = [row["text"].split() for row in rows if WORD in row["text"].split()]
    others = sorted({each for row in rows for each in row["text"].split() if each.isalpha() and WORD not in each})
    chance = random.Random(0)

    def line() -> str:
        words = list(chance.choice(sentences))
        for _ in range(5):
            words.insert(chance.randrange(1, len(words)), chance.choice(others).lower())
        return " ".join(words)

    with path.open("w", encoding="utf-8") as file:
        for number in range(count // LINES_IN_DOCUMENT):
            text = "\n".join(line() for _ in range(LINES_IN_DOCUMENT))
            print(json.dumps({"id": number, "genre": chance.choice(["news", "fiction"]), "text": text}), file=file)


class Session:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._server, self.address = psutil.Process(process.pid), ""

    def cpu(self) -> float:
        seconds = 0.0
        for process in (self._server, *self._server.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                seconds += sum(process.cpu_times()[:4])
        return seconds

    @contextmanager
    def timed(self, label: str) -> Iterator[None]:
        start, used = time.perf_counter(), self.cpu()
        yield
        print(f"  {label:<50}{time.perf_counter() - start:8.2f} s{self.cpu() - used:8.2f} s of CPU", flush=True)

    def ask(self, path: str, body: object = None, **query: str) -> Any:
        base, _, token = self.address.partition("?token=")
        content = None if body is None else json.dumps(body).encode()
        request = Request(f"{base}api/{path}?{urlencode(query)}", content, {"Authorization": f"Bearer {token}"})
        with urlopen(request) as response:
            return response.read() if path.startswith("export") else json.load(response)

    def redraw(self) -> Any:
        """What the page asks for after each change."""
        self.ask("overview")
        self.ask("history", word=WORD)
        return self.ask("word", word=WORD)["entry"]

    def decide(self, label: str, action: str, **details: object) -> Any:
        with self.timed(label):
            self.ask(f"decide/{action}", {"word": WORD, **details})
            return self.redraw()

    def wait_for(self, is_ready: Any) -> None:
        while not is_ready(job := self.ask("status")["jobs"][0]):
            if job["state"] == "failed":
                raise SystemExit(job["error"])
            time.sleep(0.05)


def over_http(session: Session) -> None:
    with session.timed("concordance of a new word"):
        session.ask("word", word=WORD)
        session.ask("lines", word=WORD)
    with session.timed("first senses"):
        session.ask("find", {"word": WORD})
        session.wait_for(lambda job: job["names"])
    with session.timed("then the full senses"):
        session.wait_for(lambda job: job["state"] == "done")
    with session.timed("opening the entry"):
        keys = [sense["key"] for sense in session.redraw()["senses"]]
    with session.timed("its lines"):
        ids = session.ask("lines", word=WORD)["ids"]
    for label, query in (("first search", "river"), ("a later search, for 'the'", "the")):
        with session.timed(label):
            session.ask("search", word=WORD, query=query)
    with session.timed("a line's surroundings"):
        session.ask("surroundings", word=WORD, line=ids[-1])
    session.decide("first edit", "define", sense=keys[0], definition="a firm that keeps money")
    session.decide("rename", "rename", sense=keys[0], name="money")
    entry = session.decide("new sense from 10 lines", "new_sense", lines=ids[:10])
    made = next(sense["key"] for sense in entry["senses"] if sense["key"] not in keys)
    session.decide("move 10 lines", "move", lines=ids[10:20], sense=keys[0])
    for label in ("first review queue", "a later queue"):
        with session.timed(label):
            session.ask("queue", word=WORD)
    with session.timed("more like these"):
        session.ask("similar", {"word": WORD, "lines": ids[:3]})
    session.decide("re-sort the rest", "resort")
    session.decide("split", "split", sense=keys[0])
    session.decide("merge", "merge", sense=made, into=keys[0])
    with session.timed("undo"):
        session.ask("undo", {})
        session.redraw()
    with session.timed("export as TEI"):
        session.ask("export/senses.xml")


def in_browser(session: Session, chromium: str) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium).new_page()
        tab.set_default_timeout(300_000)
        with session.timed("in Chromium: opening the concordance"):
            tab.goto(f"{session.address}#word={WORD}&tab=lines")
            tab.wait_for_selector(".line")
        for label, choice in (("sort by", "left context"), ("genre", "news")):
            with session.timed(f"in Chromium: {label} {choice}"):
                tab.get_by_label(label).select_option(label=choice)
                tab.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))")
        with session.timed("in Chromium: search"):
            tab.get_by_label("Search the lines").fill("river")
            tab.wait_for_selector(".hit")
        with session.timed("in Chromium: moving a line"):
            tab.locator(".line").first.press("1")
            tab.wait_for_selector(".notice")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", nargs="*", type=int, default=[500, 100_000])
    parser.add_argument("--preset", default="classic")
    parser.add_argument("--jobs", default="2")
    arguments = parser.parse_args()
    for count in arguments.lines:
        print(f"{count:,} lines, {arguments.preset}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            write_corpus(Path(folder, "corpus.jsonl"), count)
            options = ["--cache", "cache", "--preset", arguments.preset, "--jobs", arguments.jobs]
            command = [sys.executable, "-m", "senseweave", "serve", "corpus.jsonl", *options]
            with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
                try:
                    session = Session(process)
                    with session.timed("starting, and reading the corpus"):
                        assert process.stdout
                        session.address = process.stdout.readline().split()[1]
                    over_http(session)
                    if chromium := shutil.which("chromium"):
                        in_browser(session, chromium)
                finally:
                    process.terminate()


if __name__ == "__main__":
    main()
