"""Long runs that look for faults. `python -m eval.soak --help` lists them."""
