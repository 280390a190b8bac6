"""What happens in a run, in order: ask, plan, confirm, execute, reply. Start at `loop.py`."""
