"""Finding the senses that decisions name among those of a later run, by the usages that they held.

A cluster descends from a sense if that sense held most of its usages that were there before. The sense is then the
descendant that holds most of it. If it has none, as when a new model lumps it with others, it takes its usages back.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from senseweave.base.arrays import Ints
from senseweave.senses.arrangement import FOUND, NOWHERE, Arrangement, Group
from senseweave.senses.decisions import Decision, Finding
from senseweave.senses.lines import top_label

# A cluster is new if it has less than this share of the earlier usages that its size would lead one to expect.
MOSTLY_NEW = 0.25


class Carrying:
    def __init__(self, arrangement: Arrangement, findings: Mapping[str, Finding]) -> None:
        self.arrangement, self.findings = arrangement, findings
        self._labels: dict[str, list[str]] = {}
        self._held: dict[Group, Ints] = {}
        """For each cluster that now stands for a sense, the lines that the sense had."""

    def find_senses(self, decisions: Sequence[Decision]) -> None:
        """Make every key that the decisions use lead to a group, unless a step that made it is undone."""
        whole = {key for decision in decisions for key in decision.joined}
        keys = dict.fromkeys(key for each in decisions for key in each.keys if key not in self.arrangement.by_key)
        homeless = []
        for key in sorted(keys, key=lambda key: not _is_top(key)):
            basis, _, label = key.partition("-")
            if basis in self.findings and label in self.findings[basis].groups:
                is_member = np.array([bool(each) and label in (each, top_label(each)) for each in self._then(basis)])
                if not self._inherit(key, is_member, key in whole):
                    homeless.append((key, np.flatnonzero(is_member)))
        # Senses of two earlier runs may overlap, and then the smaller keeps its lines.
        for key, members in sorted(homeless, key=lambda each: (not _is_top(each[0]), -len(each[1]))):
            self._take_back(key, members)

    def bring_along(self, basis: str) -> None:
        """Where most of a cluster's usages from that run have gone elsewhere, its newer usages follow."""
        if basis == self.arrangement.found.basis or basis not in self.findings:
            return
        arrangement, was_there = self.arrangement, self._was_there(basis)
        tops = arrangement.tops()
        for index in np.flatnonzero(self._is_old(arrangement.found_tops, was_there)):
            is_inside, own = arrangement.found_tops == index, arrangement.groups[index].survivor.top.index
            places, counts = np.unique(tops[is_inside & was_there], return_counts=True)
            if 2 * counts.max() > counts.sum() and (place := places[counts.argmax()]) not in (own, NOWHERE):
                is_newer = is_inside & np.logical_not(was_there) & (tops == own) & (arrangement.states == FOUND)
                arrangement.place(np.flatnonzero(is_newer), arrangement.groups[place], FOUND)

    def _inherit(self, key: str, is_member: Ints, is_whole: bool) -> bool:
        if not (descendants := self._descendants(key, is_member)):
            return False
        heir, *others = descendants
        if heir in self._held and is_member[self._held[heir]].mean() <= 0.5:
            return False
        self.arrangement.by_key[key] = heir
        if heir not in self._held:  # if it is, two runs have found one sense
            heir.key, self._held[heir] = key, np.flatnonzero(is_member)
        heir.is_partial = bool(others) and not is_whole
        for other in others if is_whole else ():
            if other not in self._held:
                self.arrangement.merge(other, heir.survivor)
                self._held[other] = self._held[heir]
        return True

    def _descendants(self, key: str, is_member: Ints) -> list[Group]:
        """The one with most of the sense's usages comes first."""
        arrangement, was_there = self.arrangement, self._was_there(key.partition("-")[0])
        homes = arrangement.found_tops if _is_top(key) else arrangement.found_homes
        earlier, shared = (np.bincount(homes, weights) for weights in (was_there, is_member))
        descends = (2 * shared > earlier) & self._is_old(homes, was_there)
        groups = [arrangement.groups[index] for index in np.argsort(-shared, kind="stable") if descends[index]]
        heirs = [group for group in groups if _is_top(key) or group.parent]
        # A splinter is not the sense.
        return heirs if 2 * sum(shared[group.index] for group in heirs) >= is_member.sum() else []

    def _take_back(self, key: str, members: Ints) -> None:
        arrangement, (basis, _, label) = self.arrangement, key.partition("-")
        then, tops = self.findings[basis].groups[label], arrangement.tops()
        group = arrangement.add(key, then.name, then.kind, then.pos)
        if _is_top(key) or not len(members):
            group.number = arrangement.free_number()
            settled = [held[tops[held] == heir.index] for heir, held in self._held.items()]
            members = np.setdiff1d(members, np.concatenate([members[:0], *settled]))
        else:
            group.parent = arrangement.groups[np.bincount(tops[members]).argmax()]
        arrangement.place(members, group, FOUND)

    def _then(self, basis: str) -> list[str]:
        """Each line's label in that run, or '' if it was not there."""
        if basis not in self._labels:
            labels = {usage: label for label, usages in self.findings[basis].usages.items() for usage in usages}
            self._labels[basis] = [labels.get(usage, "") for usage in self.arrangement.found.keys]
        return self._labels[basis]

    def _was_there(self, basis: str) -> Ints:
        return np.array(list(map(bool, self._then(basis))))

    @staticmethod
    def _is_old(homes: Ints, was_there: Ints) -> Ints:
        earlier = np.bincount(homes, was_there)
        return np.asarray((earlier > 0) & (earlier >= MOSTLY_NEW * was_there.mean() * np.bincount(homes)))


def _is_top(key: str) -> bool:
    return key == top_label(key)
