"""Changes to a skill: proposed as diffs, and applied only once they are accepted."""
