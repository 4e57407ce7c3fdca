"""Money, totals and history files, as pure functions."""
