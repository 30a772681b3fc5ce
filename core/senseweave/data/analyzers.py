"""Choosing the analyzer for a language."""

from senseweave.components.inputs import Analyzer
from senseweave.registry import registry


def analyzer_for(language: str) -> Analyzer:
    name = language if language in registry().names(Analyzer) else "unicode"
    return registry().get(Analyzer, name)()
