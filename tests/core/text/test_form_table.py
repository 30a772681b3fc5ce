import pickle

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from senseweave import Form
from senseweave.text.form_table import FormTable, packed_forms
from senseweave.text.tokens import search_key

FIELD = st.text("aAｂb\0\n積😀", max_size=2)


@given(st.lists(st.builds(Form, FIELD, FIELD, FIELD, FIELD, FIELD), unique=True), FIELD)
def test_it_is_the_list_that_was_packed(forms, word):
    table, key = FormTable(packed_forms(forms).__getitem__), search_key(word)
    backwards = table.at(np.arange(len(table))[::-1])
    assert list(backwards) == pickle.loads(pickle.dumps(backwards)) == forms[::-1]
    assert backwards[1:3] == forms[::-1][1:3] and (not forms or backwards[-1] == forms[0])
    assert table.with_key(key) == [n for n, form in enumerate(forms) if key in map(search_key, form[:3])]
