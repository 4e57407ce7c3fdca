"""Par, the coach, and other games' hints. Most modules load numba, which takes about 110 MB."""
