"""A word's groups and the place of each line, while decisions are applied to them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from senseweave.base.arrays import Ints
from senseweave.senses.decisions import found_key
from senseweave.senses.lines import FoundLines, top_label
from senseweave.senses.saved import Kind, Sense, Verdict, subsense_label

STATES = ("found", "sorted", "judged", "discarded")
FOUND, SORTED, JUDGED, DISCARDED = range(len(STATES))
NOWHERE = -1


@dataclass(eq=False)
class Group:
    """A top-level group, or a subsense if it has a parent."""

    index: int
    key: str
    found_name: str
    kind: Kind = "sense"
    pos: str = ""
    number: int = 0
    """It has none until it stands at the top level."""
    parent: "Group | None" = None
    origin: Sense | None = None
    merged_into: "Group | None" = None
    is_decided: bool = False
    is_partial: bool = False
    """Whether it is only the main descendant of the earlier sense whose key it has."""
    name: str = ""
    definition: str = ""
    given_pos: str = ""
    chosen: list[int] = field(default_factory=list)
    verdict: Verdict = ""
    verdict_entry: str = ""

    @property
    def top(self) -> "Group":
        return self.parent or self

    @property
    def survivor(self) -> "Group":
        group = self
        while group.merged_into:
            group = group.merged_into
        return group

    @property
    def shown_name(self) -> str:
        return self.name or self.found_name or f"sense {self.number}"


class Arrangement:
    def __init__(self, found: FoundLines) -> None:
        self.found = found
        self.groups: list[Group] = []
        self.order: list[Group] = []
        self.by_key: dict[str, Group] = {}
        self.is_reordered = False
        self.problems: dict[str, str] = {}
        """By the uid of each entry that does not apply wholly."""
        self.by_label: dict[str, Group] = {}
        for sense in found.word.senses:
            top = self.add(found_key(found.basis, sense.number), sense.name, sense.kind, sense.pos)
            top.number, top.origin, self.by_label[str(sense.number)] = sense.number, sense, top
            for subsense in sense.subsenses:
                label = subsense_label(sense.number, subsense.number)
                self.by_label[label] = self.add(found_key(found.basis, label), subsense.name)
                self.by_label[label].parent = top
        indices = {
            label: (self.by_label.get(label) or self.by_label[top_label(label)]).index for label in {*found.labels}
        }
        self.homes: Ints = np.array([indices[label] for label in found.labels])
        """The index of each line's innermost group, or NOWHERE."""
        self.found_homes, self.found_tops = self.homes.copy(), self.tops()
        self.clusters = self.homes.copy()
        """The group in which clustering, in this run or an earlier one or in a split, last put each line."""
        self.states: Ints = np.full(len(self.homes), FOUND)

    def add(self, key: str, name: str = "", kind: Kind = "sense", pos: str = "") -> Group:
        group = self.by_key[key] = Group(len(self.groups), key, name, kind, pos)
        self.groups.append(group)
        self.order.append(group)
        return group

    def free_number(self, wanted: int = 0) -> int:
        taken = {group.number for group in self.groups}
        return wanted if wanted and wanted not in taken else max(taken) + 1

    def tops(self) -> Ints:
        """The index of each line's top-level group, or NOWHERE."""
        return np.array([*(group.top.index for group in self.groups), NOWHERE])[self.homes]

    def members(self, group: Group) -> Ints:
        return np.flatnonzero((self.homes if group.parent else self.tops()) == group.index)

    def children(self, group: Group) -> list[Group]:
        return [each for each in self.order if each.parent is group and not each.merged_into]

    def standing(self, parent: Group | None = None) -> list[Group]:
        """The groups that have lines, at the top level or under a parent, in their order."""
        filled = set(np.unique(self.homes if parent else self.tops()).tolist())
        return [group for group in self.order if group.parent is parent and group.index in filled]

    def place(self, lines: Sequence[int] | Ints, group: Group, state: int) -> None:
        """A line that is in a subsense of the group stays there."""
        rows = np.asarray(lines, dtype=np.intp)
        inside = [child.index for child in self.children(group)]
        self.homes[rows] = np.where(np.isin(self.homes[rows], inside), self.homes[rows], group.index)
        self.states[rows] = state
        if state == FOUND:
            self.clusters[rows] = self.homes[rows]

    def merge(self, group: Group, into: Group) -> None:
        for child in self.children(group):
            if into.parent:
                self.merge(child, into)
            else:
                child.parent = into
                self.order.remove(child)
                self.order.append(child)
        self.homes[self.homes == group.index] = into.index
        into.chosen = list(dict.fromkeys(into.chosen + group.chosen))
        into.definition = into.definition or group.definition
        group.merged_into = into
