"""Files out: templates filled with a session's variables, where people's words stay text."""
