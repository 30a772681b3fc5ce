from collections.abc import Sequence

from senseweave import Background, Component, Usage, View, hookimpl, param
from senseweave.toolkit import CONTENT_POS, InputError, Vectors


class Translation(View):
    """The content words of the usage's translation (Schwarz et al. 2010)."""

    language: str = param("en", "The language of the translations.", pattern="^[a-z]{2,3}$")

    def vectors(self, usages: Sequence[Usage], background: Background) -> Vectors:
        if not any(usage.translation for usage in usages):
            raise InputError(f"no usage of '{usages[0].word}' has a translation. Add a 'translation' column.")
        translations = (background.analyze(usage.translation, self.language) for usage in usages)
        return [{form.lemma: 1.0 for form in forms if form.pos in CONTENT_POS} for forms in translations]


@hookimpl
def register_components() -> list[type[Component]]:
    return [Translation]
