"""Speed and memory, each as a ratio within one run. Run one with `python -m benchmarks.NAME`."""
