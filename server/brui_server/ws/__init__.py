"""Conversations on /ws. `route.py` admits a socket, and `inbox.py` hands what it sends to a bridge."""
