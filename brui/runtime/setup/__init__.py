"""What is declared. `compiled.py` checks it all once, and each run gets its `toolset` from there."""
