"""The three phases after clarify. Each shows its result, takes changes, and waits at a gate."""
