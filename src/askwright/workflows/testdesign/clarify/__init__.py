"""The first phase: take in the material, ask what it leaves open, and agree that it is ready."""
