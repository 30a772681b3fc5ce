"""The pluggy hook through which all components are registered."""

import pluggy

from senseweave.components.component import Component

hookspec = pluggy.HookspecMarker("senseweave")
hookimpl = pluggy.HookimplMarker("senseweave")


@hookspec
def register_components() -> list[type[Component]]:  # type: ignore[empty-body]
    """Return the component classes that this plugin provides."""
