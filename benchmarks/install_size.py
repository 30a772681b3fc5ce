"""The installed size of a release's requirements, all of which must be installed here.

Usage: install_size.py [PYPROJECT] [EXTRA...]
"""

import sys
import tomllib
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

SHOWN = 12


def sizes(requirements: list[str]) -> dict[str, int]:
    """In bytes, for these and for all that they require."""
    found: dict[str, int] = {}
    waiting = list(map(Requirement, requirements))
    while waiting:
        wanted = waiting.pop()
        if (name := canonicalize_name(wanted.name)) not in found and name != "senseweave":
            installed = distribution(name)
            files = [Path(str(file.locate())) for file in installed.files or ()]
            found[name] = sum(file.stat().st_size for file in files if file.exists())
            for other in map(Requirement, installed.requires or ()):
                if not other.marker or any(other.marker.evaluate({"extra": each}) for each in ("", *wanted.extras)):
                    waiting.append(other)
    return found


if __name__ == "__main__":
    file, *extras = sys.argv[1:] or [str(Path(__file__).parents[1] / "pyproject.toml")]
    project = tomllib.loads(Path(file).read_text("utf-8"))["project"]
    found = sizes(
        project["dependencies"] + [each for extra in extras for each in project["optional-dependencies"][extra]]
    )
    for name in sorted(found, key=found.__getitem__, reverse=True)[:SHOWN]:
        print(f"{name:<24}{found[name] / 1e6:7,.0f} MB")
    print(f"{f'all {len(found)} packages':<24}{sum(found.values()) / 1e6:7,.0f} MB")
