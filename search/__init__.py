"""Par and the coach for Klondike. Most modules here load numba, which takes about 110 MB."""
