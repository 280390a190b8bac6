"""What is known about a run: its `record`, how that is stored, and the messages and words that follow from it."""
