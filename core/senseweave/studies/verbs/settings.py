"""The `verbs` section of a spec."""

import unicodedata

from senseweave.components.component import param
from senseweave.data.settings import Settings
from senseweave.spec.components import parse_component, parse_model
from senseweave.spec.nodes import Node
from senseweave.studies.verbs.method import VerbMethod

CASE_NAMES = {"wo": "を", "ga": "が", "ni": "に", "kara": "から", "made": "まで", "object": "obj", "subject": "subj"}


class VerbSettings(Settings):
    verb: list[str] = param(..., "The verbs, in their dictionary form.", min_length=1)
    case: str | None = param(None, "A particle, obj, subj or a preposition. By default, を or obj.")
    systems: dict[str, VerbMethod] = param(..., "Verb methods, by the names under which they are shown.", min_length=1)

    def focus_case(self, language: str) -> str:
        if not self.case:
            return "を" if language == "ja" else "obj"
        case = unicodedata.normalize("NFKC", self.case).lower().removesuffix("格").replace("ヲ", "を")
        return CASE_NAMES.get(case, case)


def parse_verbs(node: Node) -> VerbSettings:
    systems = node.mapping("'verbs'", VerbSettings.model_fields).get("systems", node.holding(None))
    methods = {name: parse_component(VerbMethod, each) for name, each in systems.mapping("'systems'").items()}
    return parse_model(VerbSettings, node, "'verbs'", systems=methods)
