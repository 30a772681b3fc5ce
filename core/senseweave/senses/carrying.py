"""Finding the senses that decisions name among those of a later run, by the usages that they held.

A cluster descends from a sense if that sense held most of its usages that were there before. The sense is then the
descendant that holds most of it. If it has none, as when a new model lumps it with others, it takes its usages back.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from senseweave.base.arrays import Ints
from senseweave.senses.arrangement import FOUND, Arrangement, Group
from senseweave.senses.decisions import Decision, Finding
from senseweave.senses.lines import top_label

# A cluster is new if it has less than this share of the earlier usages that its size would lead one to expect.
MOSTLY_NEW = 0.25


def carry_over(arrangement: Arrangement, decisions: Sequence[Decision], findings: Mapping[str, Finding]) -> None:
    """Make every key that the decisions use lead to a group, unless its finding is missing."""
    # Merging and nesting say that a sense's usages belong together, however a later run divides them.
    whole = {key for decision in decisions if decision.action in ("merge", "nest") for key in decision.keys}
    keys = dict.fromkeys(key for decision in decisions for key in decision.keys if key not in arrangement.by_key)
    earlier_labels: dict[str, list[str]] = {}
    held: dict[Group, Ints] = {}
    homeless = []
    for key in sorted(keys, key=lambda key: not key[-1].isdigit()):
        basis, _, label = key.partition("-")
        if basis not in findings or label not in findings[basis].groups:
            continue
        if basis not in earlier_labels:
            labels = {usage: name for name, usages in findings[basis].usages.items() for usage in usages}
            earlier_labels[basis] = [labels.get(usage, "") for usage in arrangement.found.keys]
        is_top, labels_then = label == top_label(label), earlier_labels[basis]
        was_there = np.array([bool(each) for each in labels_then])
        is_member = np.array([bool(each) and label in (each, top_label(each)) for each in labels_then])
        heirs = _descendants(arrangement, is_member, was_there, is_top)
        if heirs and heirs[0] in held and is_member[held[heirs[0]]].mean() > 0.5:  # one sense, as two runs found it
            arrangement.by_key[key] = heirs[0]
        elif heirs and heirs[0] not in held:
            arrangement.by_key[key], heirs[0].key = heirs[0], key
            held[heirs[0]] = np.flatnonzero(is_member)
            for other in heirs[1:] if key in whole else ():
                if other not in held:
                    arrangement.merge(other, heirs[0])
                    held[other] = held[heirs[0]]
        else:
            homeless.append((key, findings[basis].groups[label], np.flatnonzero(is_member), is_top))
    for key, then, members, is_top in homeless:
        group = arrangement.add(key, then.name, then.kind, then.pos)
        if is_top or not len(members):
            group.number = arrangement.free_number()
        else:
            group.parent = arrangement.groups[np.bincount(arrangement.tops()[members]).argmax()]
        arrangement.place(members, group, FOUND)


def _descendants(arrangement: Arrangement, is_member: Ints, was_there: Ints, is_top: bool) -> list[Group]:
    """The one with most of the sense's usages comes first."""
    homes = arrangement.found_tops if is_top else arrangement.found_homes
    sizes, earlier, shared = (
        np.bincount(homes, weights, len(arrangement.groups)) for weights in (None, was_there, is_member)
    )
    descends = (2 * shared > earlier) & (earlier >= MOSTLY_NEW * was_there.mean() * sizes)
    groups = [arrangement.groups[index] for index in np.argsort(-shared, kind="stable") if descends[index]]
    heirs = [group for group in groups if is_top or group.parent]
    # A splinter is not the sense.
    return heirs if 2 * sum(shared[group.index] for group in heirs) >= is_member.sum() else []
