"""The application's own pages: `files` finds them, `passages` cuts them up, and `index` searches those."""
