"""Restricting a run to the documents or rows that have certain attributes."""

from collections.abc import Mapping, Sequence

from senseweave.base.errors import SpecError, first_few, unknown


def matching(described: Sequence[Mapping[str, str]], where: Mapping[str, Sequence[str]]) -> list[bool]:
    """Whether each has, for every attribute, one of the values asked for. Letter case does not matter."""
    folded = [{name.casefold(): value.strip().casefold() for name, value in each.items()} for each in described]
    chosen = [True] * len(folded)
    for name, values in where.items():
        own = [each.get(name.casefold()) for each in folded]
        present = {value for value in own if value is not None}
        if not present:
            raise SpecError("in 'where', " + unknown("attribute", name, set().union(*folded)))
        wanted = {value.casefold() for value in values}
        for value in sorted(wanted - present):
            raise SpecError("in 'where', " + unknown(name, value, present))
        chosen = [kept and value in wanted for kept, value in zip(chosen, own, strict=True)]
    if not any(chosen):
        raise SpecError(f"nothing has all of {first_few(where)} as 'where' asks. Remove one condition.")
    return chosen
