"""The chat proxy. `routes.py` picks a target, which `relay.py` or `embedded.py` then asks."""
