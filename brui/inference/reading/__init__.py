"""What the readers of all dialects share: from the pieces of a stream to one Completion. No I/O."""
