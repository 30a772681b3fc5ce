"""Universal parts of speech for UniDic's and IPAdic's tags."""

import re
from functools import cache

# The longest matching prefix decides.
POS = {
    "名詞": "NOUN", "名詞-固有名詞": "PROPN", "名詞-数詞": "NUM", "名詞-数": "NUM", "名詞-代名詞": "PRON",
    "名詞-非自立": "PART", "名詞-接尾": "PART", "名詞-助動詞語幹": "AUX", "名詞-形容動詞語幹": "ADJ",
    "動詞": "VERB", "動詞-非自立": "AUX", "動詞-接尾": "AUX",
    "形容詞": "ADJ", "形容詞-非自立": "AUX", "形容詞-接尾": "PART",
    "形状詞": "ADJ", "形状詞-助動詞語幹": "AUX", "形容動詞": "ADJ", "副詞": "ADV",
    "代名詞": "PRON", "連体詞": "DET", "接続詞": "CCONJ", "感動詞": "INTJ", "助動詞": "AUX", "助詞": "ADP",
    "接頭辞": "PART", "接頭詞": "PART", "接尾辞": "PART", "補助記号": "PUNCT", "記号": "SYM",
}  # fmt: skip


@cache
def universal_pos(tag: str) -> str:
    levels = re.split("[-,]", tag)
    return POS.get("-".join(levels[:2])) or POS.get(levels[0], "X")
