import pytest

from senseweave import SenseweaveError
from senseweave.base.feedback import progress
from senseweave.server.activity import Activity


def test_a_long_request_shows_its_progress_and_stops_when_cancelled():
    activity, seen = Activity(), []
    with pytest.raises(SenseweaveError, match="cancelled"), activity.following():
        activity.cancel()  # it is not yet known to be long
        for item in progress("abcd", "Encoding"):
            seen.append(activity.step())
            if item == "b":
                activity.cancel()
    assert seen == [{"label": "Encoding", "done": done, "total": 4} for done in (0, 1)]
    assert activity.step() is None
