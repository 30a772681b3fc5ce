"""German and Dutch verbs whose particle may stand at the end of the clause: anfangen, "fängt morgen an"."""

from collections.abc import Iterator

from senseweave import Form
from senseweave.toolkit import PARTICLE_RELATIONS, AnalyzedText

from .lexicon import lemma_key, listed_lemma

DIRECTIONS = "ab an auf aus bei ein über um unter vor zu"
GERMAN = f"""{DIRECTIONS} auseinander beiseite bekannt bereit bevor da dabei dagegen daher dahin dar daran davon dazu
    dazwischen durch einher empor entgegen entlang fehl fern fest fort frei gegenüber gerade gleich heim her herbei
    hervor hin hindurch hinterher hinweg hinzu hoch inne kennen klar lahm leid los mit nach nahe nieder offen preis
    raus rein rüber runter sicher stand statt still teil überein übrig umher voran voraus vorbei vorüber vorweg wahr
    weg weh weiter wider wieder zugrunde zurecht zurück zusammen zustande zuvor"""
DUTCH = """aan achter af bij binnen buiten deel door goed heen in klaar langs los mee mis na neer om onder op open over
    plaats rond samen schoon stil tegen terecht terug thuis toe uit vast voor voorbij voort vooruit vrij waar weer
    weg"""
PARTICLES = {
    "de": {*GERMAN.split(), *(way + direction for way in ("her", "hin") for direction in DIRECTIONS.split())},
    "nl": set(DUTCH.split()),
}
CONJUNCTIONS = {"oder", "aber", "sondern", "denn", "sowie", "als", "dass", "wenn", "weil", "of", "maar", "want"}
PAIRING = {"und", "wie", "en"}  # these also make adverbs of two particles: "ab und zu", "nach wie vor"
# These follow a Dutch particle as often as a full stop does: "hij komt aan in Gent".
DUTCH_PREPOSITIONS = {"in", "op", "met", "van", "voor", "aan", "bij", "om", "naar", "uit", "over", "dat"}
# Most of their forms are other words too, or stand beside a particle by chance: "die Tür ist zu".
NEVER_SEPARABLE = {"sein", "werden", "einen", "meinen", "zijn", "worden"}


def splits(word: str, language: str) -> Iterator[tuple[str, str]]:
    """Each way of reading a word as a verb and its particle."""
    for cut in range(2, len(word) - 2):
        particle, verb = word[:cut], word[cut:]
        if particle in PARTICLES.get(language, ()) and _is_verb(verb, language):
            yield lemma_key(verb, language), particle


def particle_of(text: AnalyzedText, verb: int, language: str) -> int | None:
    """The position of the verb's separated particle."""
    if language not in PARTICLES or not _may_be_verb(text.forms[verb]):
        return None
    for child in text.children(verb):
        # A parser errs too often to be believed about a verb that no list has.
        is_credible = text.is_tagged or _make_a_verb(text.forms[child], text.forms[verb], language)
        if text.relation(child) in PARTICLE_RELATIONS and is_credible:
            return child
    if text.is_tagged and verb in text.dependencies:
        return None
    sentence = text.sentences_around(range(verb, verb + 1))
    for position in range(verb + 1, sentence.stop):
        if text.forms[position].surface not in PARTICLES[language]:
            continue
        if _ends_clause(text, position, sentence, language) and _verb_of(text, position, sentence, language) == verb:
            return position
    return None


def _ends_clause(text: AnalyzedText, position: int, sentence: range, language: str) -> bool:
    if position + 1 == sentence.stop:
        return True
    following = text.forms[position + 1].surface
    after = text.forms[position + 2].surface if position + 2 < sentence.stop else ""
    if following in PAIRING:
        return after not in PARTICLES[language]
    if following in ("zu", "te"):  # "es fing an zu regnen"
        return after.islower() and after.endswith("n")
    if following in "\"„“»«'‘(":  # a preposition may govern a quotation
        return not after[:1].isalnum()
    if following == "-":
        return int(text.starts[position + 1]) > text.end(position)
    is_extraposed = language == "nl" and following in DUTCH_PREPOSITIONS
    return following in CONJUNCTIONS or is_extraposed or not following[:1].isalnum()


def _verb_of(text: AnalyzedText, particle: int, sentence: range, language: str) -> int | None:
    """The nearest word before the particle that makes a known verb with it."""
    if text.relation(particle) in PARTICLE_RELATIONS:
        return text.head(particle)
    if text.forms[particle - 1].surface in PAIRING:
        return None
    verbs = []
    for position in reversed(range(sentence.start, particle)):
        form = text.forms[position]
        is_separable = _may_be_verb(form) and form.lemma not in NEVER_SEPARABLE
        if is_separable and _make_a_verb(text.forms[particle], form, language):
            verbs.append(position)
    # A verb before a comma is likelier to end a clause of its own: "rief die Frau, die hier wohnt, an".
    return min(verbs, key=lambda verb: text.forms[verb + 1].surface == ",", default=None)


def _make_a_verb(particle: Form, verb: Form, language: str) -> bool:
    joined = particle.surface.lower() + verb.lemma
    return _is_verb(joined, language) or _is_verb(joined.replace("ssen", "ßen"), language)


def _may_be_verb(form: Form) -> bool:
    return form.pos in ("VERB", "AUX", "WORD") and form.lemma.endswith("n")


def _is_verb(word: str, language: str) -> bool:
    return word.endswith("n") and listed_lemma(word, language) is not None
