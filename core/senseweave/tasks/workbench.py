"""Drafting entries: any word on demand, and decisions that are kept, can be undone, and teach."""

import tempfile
import threading
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from senseweave.base.errors import InputError, SpecError, unknown
from senseweave.base.files.output import check_free
from senseweave.base.runtime import Paths, Runtime, StrPath
from senseweave.report.sense_table import EXAMPLES
from senseweave.senses.deciding import Deciding, LineIds, SenseName
from senseweave.senses.decisions import Decision, Entry, Finding, Ledger, Step
from senseweave.senses.edits import Undecided
from senseweave.senses.edits_file import EditsFile
from senseweave.senses.lines import Line
from senseweave.senses.replay import replay
from senseweave.senses.revised import Revised, keyed
from senseweave.senses.saved import WordSenses
from senseweave.senses.teaching import Suggestion, Teaching
from senseweave.spec.spec import SpecLike
from senseweave.tasks.decided import decided_word
from senseweave.tasks.export import exported
from senseweave.tasks.induction import FILES, Induction
from senseweave.tasks.open_corpus import OpenCorpus
from senseweave.tasks.result_folder import ResultFolder
from senseweave.tasks.workbench_texts import Concordance, Texts
from senseweave.text.usage import Usage

QUICK_USAGES = 100
LONGEST_QUEUE = 200


class Workbench:
    """A result folder to work in, and the corpus that it draws on. Threads and processes may share the folder.

    Without `corpus`, the one that the result names is used if it is still there. `preset` and the other keywords are
    as for `induce`, and default to the result's own. Each decision is committed at once, and the folder's report and
    tables follow `save_after` seconds after the last. A sense is given by its key, its number, or a label like "2b".
    """

    def __init__(
        self,
        folder: StrPath,
        corpus: Paths | None = None,
        *,
        preset: SpecLike | None = None,
        runtime: Runtime | None = None,
        save_after: float = 0.0,
        **data: Any,
    ) -> None:
        self.folder = Path(folder).absolute()
        self._files = ResultFolder(self.folder, save_after)
        self._texts = Texts(self._files, corpus, preset, runtime or Runtime(), data)
        self._result: tuple[str, Induction] | None = None
        self._adding = threading.Lock()
        if self._files.undecided is None:
            if corpus is None:
                raise InputError(f"{folder} holds no result of `induce` or `novel`. Give a corpus to start one.")
            check_free(self.folder, FILES, overwrite=False)

    # Reading

    @property
    def has_corpus(self) -> bool:
        return self._texts.has_corpus

    @property
    def corpus(self) -> OpenCorpus | None:
        return self._texts.source() if self.has_corpus else None

    @property
    def language(self) -> str:
        undecided = self._files.undecided
        return undecided.saved.language if undecided else self._texts.source().language

    @property
    def revision(self) -> str:
        """It changes with every decision, undo and new word, whoever makes it."""
        return self._files.revision

    def words(self) -> list[str]:
        undecided = self._files.undecided
        return list(undecided.words) if undecided else []

    def result(self) -> Induction:
        """All the words after their decisions."""
        revision, known = self.revision, self._result
        if known is None or known[0] != revision:
            result = Induction.after(self._undecided(), self._files.store.read())
            words = [word if word.senses[0].key else keyed(word) for word in result.saved.words]
            self._result = known = revision, replace(result, saved=result.saved.model_copy(update={"words": words}))
        return known[1]

    def __getitem__(self, word: str) -> WordSenses:
        return decided_word(self._revised(word))

    def senses(self, word: str) -> WordSenses:
        """The word after its decisions. It is added first if need be."""
        names = self.add(word)
        if len(names) > 1:
            raise SpecError(f"'{word}' stands for {' and '.join(names)}. Ask for one of those.")
        return self[names[0]]

    def lines(self, word: str) -> list[Line]:
        """All its distinct usages, in the order of the input, with their senses."""
        return self._revised(word).lines

    def usages(self, word: str) -> list[Line]:
        """The concordance of any word of the corpus, without senses."""
        return self._texts.concordance(_typed(word)).lines

    def concordance(self, word: str) -> Concordance:
        """`usages(word)` with their tokens and surroundings, whether or not the word has senses."""
        return self._texts.concordance(_typed(word))

    def analyzed(self, word: str) -> Sequence[Usage]:
        """The tokens and surroundings of each of `lines(word)`, or of `usages(word)` if it has no senses yet."""
        if word in self.words():
            return self._texts.of(self._revised(word).found).usages
        return self._texts.concordance(_typed(word)).usages

    def context(self, word: str, line: str) -> tuple[str, str, str]:
        """What comes before a line, its text, and what comes after it."""
        if word not in self.words():
            return self._texts.concordance(_typed(word)).context(line)
        revised = self._revised(word)
        return self._texts.context(revised.found, Deciding(revised).positions(line)[0])

    def history(self, word: str | None = None) -> list[Step]:
        """Oldest first."""
        undecided, ledger = self._files.undecided, self._files.store.read()
        return undecided.history(ledger, word) if undecided else [Step.of(entry) for entry in ledger.entries]

    def lapsed(self, word: str | None = None) -> list[Step]:
        """The decisions that no longer apply, wholly or in part. They apply again if their lines come back."""
        return [step for step in self.history(word) if step.problem]

    def export(self, format: str = "csv", examples: int = EXAMPLES, words: Sequence[str] = ()) -> str:
        """As `senseweave.export`, of all words or of some."""
        result = self.result()
        saved = result.saved.model_copy(update={"words": [result[word] for word in words]}) if words else result.saved
        return exported(saved, format, examples)

    # Words

    def add(self, word: str, *, quick: bool = False, again: bool = False) -> list[str]:
        """Find a word's senses and save them, unless it has some. Returns the names under which they are listed.

        `quick` gives provisional senses from a small sample. Decisions on those carry over to the full ones.
        """
        word = _typed(word)
        if self._is_there(word, quick) and not again:
            return [word]
        with self._adding:
            if self._is_there(word, quick) and not again:
                return [word]
            found = self._texts.senses(word, QUICK_USAGES if quick else None)
            self._files.add(found, replaces_finished=again)
        return list(found.words)

    # Decisions

    def move(self, word: str, lines: LineIds, sense: SenseName) -> Step:
        """Put lines in a sense or subsense. This confirms those that are there, and restores discarded ones."""
        return self._decide(word, lambda on: on.move(lines, sense))

    def new_sense(self, word: str, lines: LineIds, name: str = "") -> Step:
        return self._decide(word, lambda on: on.new_sense(lines, name))

    def discard(self, word: str, lines: LineIds) -> Step:
        return self._decide(word, lambda on: on.discard(lines))

    def rename(self, word: str, sense: SenseName, name: str) -> Step:
        return self._decide(word, lambda on: on.rename(sense, name))

    def define(self, word: str, sense: SenseName, definition: str) -> Step:
        return self._decide(word, lambda on: on.define(sense, definition))

    def set_pos(self, word: str, sense: SenseName, pos: str) -> Step:
        return self._decide(word, lambda on: on.set_pos(sense, pos))

    def choose_examples(self, word: str, sense: SenseName, lines: LineIds) -> Step:
        """These are exported, in this order. With none, the examples are chosen automatically again."""
        return self._decide(word, lambda on: on.choose_examples(sense, lines))

    def merge(self, word: str, sense: SenseName, into: SenseName) -> Step:
        return self._decide(word, lambda on: on.merge(sense, into))

    def nest(self, word: str, sense: SenseName, under: SenseName | None) -> Step:
        """Make a sense a subsense of another. With `under=None`, make a subsense a sense."""
        return self._decide(word, lambda on: on.nest(sense, under))

    def reorder(self, word: str, senses: Sequence[SenseName]) -> Step:
        """These senses, or subsenses of one sense, come first and in this order. All are then numbered afresh."""
        return self._decide(word, lambda on: on.reorder(senses))

    def judge(self, word: str, sense: SenseName, verdict: str, entry: str = "") -> Step:
        """A candidate is `accepted`, `rejected`, or `known` as the dictionary's sense `entry`."""
        return self._decide(word, lambda on: on.judge(sense, verdict, entry))

    def undo(self, step: int | Step | None = None, *, word: str | None = None) -> Step:
        """Undo any step. By default it is the latest that stands, of one word or of all."""
        return self._set_undone(step, True, word)

    def redo(self, step: int | Step) -> Step:
        return self._set_undone(step, False, None)

    def import_edits(self, edits: StrPath | bytes) -> list[Step]:
        """Take in an `edits.json`, or its content. To do so twice changes nothing."""
        if isinstance(edits, bytes):
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "edits.json").write_bytes(edits)
                file = EditsFile(Path(folder, "edits.json"), "the edits")
        else:
            file = EditsFile(Path(edits))
        undecided = self._undecided()
        self._files.share()
        ledger = self._files.store.append(lambda ledger: file.lacking_in(ledger, undecided.saved, undecided.lines))
        self._files.changed()
        imported = {entry.id for entry in ledger.entries if file.gave(entry)}
        return [step for step in undecided.history(ledger) if step.id in imported]

    # Teaching

    def resort(self, word: str) -> Step | None:
        """Place the other lines by those that were judged, as one step. It is None if no line would move."""
        with self._teaching(word) as teaching:
            placed = teaching.resort()
        return self._decide_taught(word, teaching, lambda on: on.resort(placed)) if placed else None

    def split(self, word: str, sense: SenseName) -> Step:
        """Divide a sense in two. The step's `sense` is the new one."""
        with self._teaching(word) as teaching:
            group = Deciding(teaching.revised).group(sense).survivor
            lines, name = teaching.split(group)
        return self._decide_taught(word, teaching, lambda on: on.split(group, lines, name))

    def similar(self, word: str, lines: LineIds, count: int = 20) -> list[Suggestion]:
        """The lines that are most like these, wherever they are. Their `rival` is the sense of the given ones."""
        with self._teaching(word) as teaching:
            return teaching.similar(Deciding(teaching.revised).positions(lines), max(count, 0))

    def queue(self, word: str, count: int = 10) -> list[Suggestion]:
        """The lines that are most worth judging. Ask again after each judgement, since it changes them."""
        if count > LONGEST_QUEUE:
            raise SpecError(f"a queue has at most {LONGEST_QUEUE} lines. Judge some, and ask again.")
        with self._teaching(word) as teaching:
            return teaching.queue(count)

    # Files

    def save(self) -> None:
        """Bring the folder's report and tables up to date now."""
        self._files.save()

    def close(self) -> None:
        self._files.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Workbench({self.folder}, {len(self.words()):,} words)"

    def _is_there(self, word: str, may_be_provisional: bool) -> bool:
        undecided = self._files.undecided
        present = undecided.words.get(word) if undecided else None
        return present is not None and (may_be_provisional or not present.is_provisional)

    def _undecided(self, word: str | None = None) -> Undecided:
        undecided = self._files.undecided
        if undecided is None:
            raise SpecError(f"{self.folder} has no words yet. Add one.")
        if word is not None and word not in undecided.words:
            raise SpecError(unknown("word", word, undecided.words))
        return undecided

    def _revised(self, word: str) -> Revised:
        return self._undecided(word).revised(word, self._files.store.read())

    def _decide(self, word: str, decide: Callable[[Deciding], Decision]) -> Step:
        """It is made and tried inside the transaction, so that no other decision comes between."""
        undecided, made = self._undecided(word), []

        def entry(ledger: Ledger) -> Ledger:
            revised = undecided.revised(word, ledger)
            made.append(Entry.now(word, decide(Deciding(revised)).on(revised.found)))
            found, findings = revised.found, ledger.findings
            if problem := replay(found, [*ledger.standing(word), *made], findings).problems.get(made[0].uid):
                raise SpecError(problem)
            return Ledger(made, {} if found.basis in findings else {found.basis: Finding.of(found)})

        self._files.share()
        ledger = self._files.store.append(entry)
        self._files.changed()
        return Step.of(ledger.entries[-1])

    @contextmanager
    def _teaching(self, word: str) -> Iterator[Teaching]:
        with self._texts.working:
            undecided = self._undecided(word)
            coordinates = self._texts.coordinates(undecided.lines([word])[word], undecided.saved)
            yield Teaching(undecided.revised(word, self._files.store.read()), coordinates)

    def _decide_taught(self, word: str, teaching: Teaching, decide: Callable[[Deciding], Decision]) -> Step:
        """It was worked out outside the transaction. Lines that were judged meanwhile still stay."""

        def checked(on: Deciding) -> Decision:
            if on.found.basis != teaching.revised.found.basis:
                raise SpecError(f"the senses of '{word}' were found again meanwhile. Ask once more.")
            return decide(Deciding(teaching.revised))

        return self._decide(word, checked)

    def _set_undone(self, step: int | Step | None, is_undone: bool, word: str | None) -> Step:
        chosen: list[Entry] = []

        def choose(ledger: Ledger) -> int:
            if step is None:
                chosen.extend(each for each in ledger.entries if word in (None, each.word) and not each.is_undone)
            else:
                chosen.extend(each for each in ledger.entries if each.id == getattr(step, "id", step))
            if not chosen:
                raise SpecError("there is nothing to undo." if step is None else f"the history has no step {step}.")
            return chosen[-1].id

        self._files.store.set_undone(choose, is_undone)
        self._files.changed()
        return next(each for each in self.history(chosen[-1].word) if each.id == chosen[-1].id)


def _typed(word: str) -> str:
    if not isinstance(word, str) or not word.strip():
        raise SpecError("give a word.")
    return unicodedata.normalize("NFC", word.strip())
