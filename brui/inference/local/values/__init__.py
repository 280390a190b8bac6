"""The arguments of one call: what the evidence offers for each field, and the model's pick among that."""
