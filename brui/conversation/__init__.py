"""Turns, yes and no, interruption, hearing, speaking and resuming."""
