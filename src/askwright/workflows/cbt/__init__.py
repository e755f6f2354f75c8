"""`cbt-intake`, a counselling intake, and the technique `socratic`."""

from pathlib import Path

INTAKE = Path(__file__).with_name("intake.yaml")
SOCRATIC = Path(__file__).with_name("socratic.yaml")
