"""Universal parts of speech for the tags of common taggers: Penn and TreeTagger, CLAWS, STTS, UniDic and IPAdic."""

import re
from functools import cache

from ..analyzers.japanese_tags import universal_pos as japanese_pos

PATTERNS = {
    "PROPN": r"PROPN|NNPS?|NPS?Z?|NP[0-2]|NE|NAM",
    "NOUN": r"NOUN|NNS?Z?|NN[0-2]|NOM|N[.:].*",
    "AUX": r"AUX|MD|VM[0A-Z]*|VA(FIN|IMP|INF|PP)",
    "VERB": r"VERB|V[BVHD][A-Z0]{0,3}|V(ER|[A-Z]*)[.:].*",
    "ADJ": r"ADJ[AD]?([.:].*)?|JJ[RST]?|AJ[0CS]",
    "ADV": r"ADV|RB[RS]?|RR[RT]?|AV0",
    "ADP": r"ADP|IN(/that)?|RP|PR[PF]:.*|PRF|II|APPR(ART)?|AVP",
    "DET": r"DET(:.*)?|[PW]?DT|AT[01]?|DT[0Q]|DPS|ART",
    "PRON": r"PRON|PRP\$?|PP[$Z]?|WP[$Z]?|EX0?|PN[IPQX]|PPER|PPOSAT|PRELS|P[DI](S|AT)",
    "CCONJ": r"CCONJ|CC|CJC|KON",
    "SCONJ": r"SCONJ|CJ[ST]|KOU[SI]|WRB",
    "PART": r"PART|TO0?|POS|XX0|PTK[A-Z]+",
    "NUM": r"NUM|CD|CRD|CARD",
    "INTJ": r"INTJ|UH|ITJ",
    "PUNCT": r"PUNCT|SENT|PU[LNQR]",
    "SYM": r"SYM",
}


@cache
def universal_pos(tag: str) -> str:
    """'' for a tag that is not known."""
    if not tag.isascii():
        return "" if japanese_pos(tag) == "X" else japanese_pos(tag)
    first = re.split("[;|-]", tag)[0]  # of several that the tagger could not choose among
    return next((pos for pos, pattern in PATTERNS.items() if re.fullmatch(pattern, first)), "")
