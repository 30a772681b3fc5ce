"""Compounds that are written with a hyphen, with a space, or solid."""

from collections.abc import Collection, Iterator, Sequence

from senseweave.toolkit import search_key


def hyphen_variants(lemmas: Sequence[str], particles: Collection[str] = ()) -> Iterator[tuple[str, ...]]:
    """The other spellings of a compound. With one of `particles` there are none: "take off" is not a take-off."""
    words = [lemma for lemma in lemmas if search_key(lemma) != "-"]
    if len(words) < 2 or not all(word.isalnum() for word in words):
        return
    if len(words) < len(lemmas):
        yield ("".join(words),)
    if words[-1] not in particles:
        yield tuple(words)
        yield tuple(" - ".join(words).split())
