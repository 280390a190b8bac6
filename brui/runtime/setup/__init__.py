"""What `Setup` checks and compiles, once. A run only looks up routes in `catalog` and functions in `registry`."""
