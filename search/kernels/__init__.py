"""Compiled code. A set of cards is an integer with a bit for each."""
