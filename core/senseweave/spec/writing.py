"""Writing a spec as YAML that reads back the same."""

from collections.abc import Mapping
from typing import Any

import yaml

from senseweave.spec.nodes import FLOAT


def as_yaml(spec: Mapping[str, Any]) -> str:
    return yaml.dump(
        dict(spec), Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=110
    )


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


# Text such as 1e3 must be quoted, because specs read it as a number.
_Dumper.add_implicit_resolver("tag:yaml.org,2002:float", FLOAT, list("-+.0123456789"))
