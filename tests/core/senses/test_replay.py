"""Random histories, against a naive model that keeps a sense's name for each line."""

from collections import Counter

from drafting import bench_of
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from senseweave.senses.deciding import Deciding
from senseweave.senses.decisions import Entry
from senseweave.senses.edits import Undecided
from senseweave.senses.replay import replay
from senseweave.senses.revised import Revised
from senseweave.senses.saved import WordSenses

ACTIONS = ["move", "new", "discard", "merge", "nest", "promote", "reorder", "choose"]
NUMBER = st.integers(0, 53)
STEPS = st.lists(
    st.tuples(st.sampled_from(ACTIONS), NUMBER, NUMBER, st.sets(NUMBER, min_size=1, max_size=15)), max_size=10
)


def test_any_history_gives_the_naive_senses_and_any_part_of_it_a_sound_entry():
    found = Undecided.read(bench_of().folder).lines(["bank"])["bank"]

    @given(STEPS, st.sets(st.integers(0, 9)))
    @settings(suppress_health_check=[HealthCheck.too_slow])
    def check(steps, undone):
        entries, revised = [], Revised(replay(found, [], {}))
        homes, parents = {line.id: line.sense for line in revised.lines}, {}
        for action, first, second, rows in steps:
            standing = sorted({parents.get(home, home) for home in homes.values()} - {""} | set(homes.values()) - {""})
            one, other = (standing[number % len(standing)] for number in (first, second))
            on, lines = Deciding(revised), [found.lines[row].id for row in sorted(rows)]
            if action in ("move", "choose"):
                decision = on.move(lines, one) if action == "move" else on.choose_examples(one, lines)
                homes |= {line: one for line in lines if parents.get(homes[line]) != one}
            elif action == "new":
                decision = on.new_sense(lines, "")
                homes |= dict.fromkeys(lines, decision.sense)
            elif action == "discard" and any(home for line, home in homes.items() if line not in lines):
                decision, homes = on.discard(lines), homes | dict.fromkeys(lines, "")
            elif action == "merge" and one != other and other not in parents:
                decision = on.merge(one, other)
                homes = {line: other if home == one else home for line, home in homes.items()}
                parents = {child: other if parent == one else parent for child, parent in parents.items()}
            elif action == "nest" and one != other and other not in parents:
                decision = on.nest(one, other)
                parents = {child: other if parent == one else parent for child, parent in parents.items()} | {
                    one: other
                }
            elif action == "promote":
                decision, _ = on.nest(one, None), parents.pop(one, None)
            else:
                decision = on.reorder([one])
            entries.append(Entry.now("bank", decision))
            revised = Revised(replay(found, entries, {}))
        assert not revised.arrangement.problems
        assert {line.id: (line.sense, line.subsense) for line in revised.lines} == {
            line: (parents[home], home) if home in parents else (home, "") for line, home in homes.items()
        }
        for each in (revised, Revised(replay(found, [e for n, e in enumerate(entries) if n not in undone], {}))):
            word = WordSenses.model_validate(each.word.model_dump())
            assert {sense.key: sense.size for sense in word.senses} == Counter(x.sense for x in each.lines if x.sense)
            assert len({sense.number for sense in word.senses}) == len(word.senses)
            for sense in word.senses:
                assert sum(sense.spread["genre"].values()) == sense.size
                assert {usage.sense for usage in word.entry_examples(sense, 3)} == {sense.number}

    check()
