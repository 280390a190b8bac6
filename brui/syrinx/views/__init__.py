"""What a client can derive from the messages that it received. Pure, and unused by the server."""
