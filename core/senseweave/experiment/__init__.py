"""Running systems on a data set and comparing them."""
