"""Each use case once: check ownership, do the work, commit once."""
