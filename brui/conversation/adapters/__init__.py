"""Other frameworks' agents as Reasoners. `agent.py` has what they share; each further module needs its framework."""
