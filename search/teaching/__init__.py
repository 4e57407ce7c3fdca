"""What the pages teach: habits that a person can follow, and lessons in them. It loads no numba."""
