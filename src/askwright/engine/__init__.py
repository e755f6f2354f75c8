"""The engine: sessions, turns and the View of them."""
