"""Imported once, by the process that children are forked from."""

import gc
from importlib import import_module

from faults.children import warm_up

for module in ("psycopg", "sqlalchemy.dialects.postgresql", "askwright.cli.app", "pytest"):
    import_module(module)
warm_up()
gc.freeze()  # or each child's collector would copy every page that it looks at
