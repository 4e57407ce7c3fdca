"""Reading history files as people save them. Nothing here guesses silently."""
