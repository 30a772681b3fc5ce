from browsers import browser, cell, method, page, three_periods  # noqa: F401
