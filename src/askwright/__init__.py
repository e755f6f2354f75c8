"""Guided interviews from YAML scripts."""
