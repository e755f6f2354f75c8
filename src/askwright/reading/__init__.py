"""Turns a reply into a Reading: a list of typed commands for the engine."""
