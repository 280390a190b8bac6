"""Makes a request plain enough for the strictest provider, whatever the dialect. No I/O."""
