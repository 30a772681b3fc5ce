import pytest
from helpers import listed, load, targets, write

from senseweave.toolkit import InputError


def sentence(noun, verb, base, sense):
    return (
        f'<sentence><mor pos="名詞-普通名詞-一般" rd="">{noun}</mor><mor pos="助詞-格助詞" rd="ヲ">を</mor>\n'
        f'<mor pos="動詞-一般" bfm="{base}" {sense}>{verb}</mor><mor pos="独自" bfm="た">た</mor></sentence>\n'
    )


FIRST = sentence("お茶の葉", "いれ", "いれる", 'sense="31-0-1-2-3"')
SECOND = sentence("本", "入れ", "入れる", 'sense="31-0-1-4-0"') + sentence("水", "入れ", "入れる", "")
CORPUS = f'<?xml version="1.0" encoding="EUC-JP"?>\n<all><news id="a">{FIRST}</news><news id="b">{SECOND}</news></all>'


def test_the_files_own_tokens_and_tags_are_used_and_windows_stay_in_the_document():
    dataset = load(write("corpus.xml", CORPUS, "euc_jp"), words=["入れる"])
    assert targets(dataset) == ["いれ", "入れ", "入れ"]
    first, second, _ = (usage for _, usage in listed(dataset))
    assert [(t.surface, t.tag) for t in first.context(9)] == [
        ("お茶の葉", "名詞-普通名詞-一般"),
        ("を", "助詞-格助詞"),
        ("た", "独自"),
    ]
    assert [token.lemma for token in second.content_words(9)] == ["本", "水", "入れる"]


@pytest.mark.parametrize(
    ("grain", "senses"),
    [("minor", ["31-0-1-2-3", "31-0-1-4-0"]), ("middle", ["31-0-1-2", "31-0-1-4"]), ("major", ["31-0-1", "31-0-1"])],
)
def test_tagged_tokens_at_each_grain(grain, senses):
    dataset = load(write("corpus.xml", CORPUS), grain=grain)
    assert [(record.word, record.sense) for record, _ in listed(dataset)] == [("入れる", sense) for sense in senses]


def test_sentences_need_nothing_around_them():
    assert targets(load(write("corpus.xml", FIRST + SECOND))) == ["いれ", "入れ"]


def test_broken_markup_names_the_line():
    with pytest.raises(InputError, match="corpus.xml, line 3: this is not well-formed"):
        load(write("corpus.xml", CORPUS.replace("いれ</mor>", "いれ</more>")))


def test_an_external_entity_is_not_read():
    secret = write("secret.txt", "秘密").absolute()
    prolog = f'<!DOCTYPE all [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    with pytest.raises(InputError, match="not well-formed"):
        load(write("corpus.xml", f"{prolog}<all>{FIRST.replace('お茶の葉', '&x;')}</all>"))


def test_entities_cannot_expand_without_bound():
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 11))
    with pytest.raises(InputError, match="not well-formed"):
        load(
            write(
                "corpus.xml",
                f'<!DOCTYPE all [<!ENTITY e0 "あ">{entities}]><all>{FIRST.replace("お茶の葉", "&e10;")}</all>',
            )
        )
