"""The nouns that go with a Japanese verb, without a parser: those marked for case since the last predicate."""

from collections.abc import Iterator, Sequence

from senseweave import Form

CASES = {"を", "が", "に", "へ", "から", "まで", "で"}
# These verbs make fixed phrases with a particle, as in について and として.
FIXED = {"つく", "よる", "おく", "とる", "する", "対する", "関する", "わたる", "通じる", "めぐる"}
NOUN_PARTS = ("名詞", "接頭", "接尾辞-名詞的")


def japanese_arguments(sentence: Sequence[Form], verb: range) -> Iterator[tuple[str, range]]:
    if _is_fixed(sentence, verb.start):
        return
    seen, position, depth = set(), verb.start - 1, 0
    while position > 0:
        form = sentence[position]
        depth += ("括弧閉" in form.tag) - ("括弧開" in form.tag)
        if depth < 0:
            return
        if depth == 0 and _is_fixed(sentence, position):
            position -= 1
        elif depth == 0 and _ends_clause(sentence, position):
            return
        elif depth == 0 and _is_case(sentence, position) and form.base not in seen:
            seen.add(form.base)
            if noun := _noun_before(sentence, position):
                yield form.base, noun
        position -= 1


def _is_case(sentence: Sequence[Form], position: int) -> bool:
    form = sentence[position]
    is_adnominal = sentence[position + 1].surface == "の"  # 東京への道
    return form.pos == "ADP" and form.base in CASES and "接続" not in form.tag and not is_adnominal


def _is_fixed(sentence: Sequence[Form], position: int) -> bool:
    form, before = sentence[position], sentence[position - 1].surface if position else ""
    if (
        form.base not in FIXED
        or position + 1 == len(sentence)
        or before not in ("と" if form.base == "する" else "にを")
    ):
        return False
    return bool(before) and (sentence[position + 1].surface == "て" or form.base in ("対する", "関する", "よる"))


def _ends_clause(sentence: Sequence[Form], position: int) -> bool:
    form, following = sentence[position], sentence[position + 1]
    if form.pos == "VERB" or ("接続助詞" in form.tag and not _is_fixed(sentence, position - 1)):
        return True
    if form.pos == "AUX":
        return form.surface not in ("な", "に", "よう") and not _is_fixed(sentence, position - 1)
    # An adjective that modifies a noun or the verb stands inside the clause, unless it has a subject.
    return form.tag.startswith("形容詞") and (following.pos == "PUNCT" or sentence[position - 1].surface == "が")


def _noun_before(sentence: Sequence[Form], particle: int) -> range:
    stop = particle
    while stop and ("括弧閉" in sentence[stop - 1].tag or "副助詞" in sentence[stop - 1].tag):  # 「荷物」など を
        stop -= 1
    start = stop
    while start and sentence[start - 1].tag.startswith(NOUN_PARTS) and sentence[start - 1].pos != "NUM":
        if start < stop and "副詞可能" in sentence[start - 1].tag:  # 毎日 荷物
            break
        start -= 1
    while start < stop - 1 and ("助数詞" in sentence[start].tag or sentence[start].tag.startswith("接尾")):
        start += 1
    return range(start, stop)
