"""Whether an author's regular expression can be compiled."""

import regex

# `regex` writes `x{500}` out 500 times when it compiles, and its time-out does not cover that.
_LONGEST_WRITTEN_OUT = 100_000
_TOKEN = regex.compile(r"(?s)\\.|\[\^?+\]?+(?:\\.|[^\]\[])*+\]|\{(?P<times>[0-9]+)[,0-9]*+\}|.")


def fault_in(pattern: str) -> str | None:
    """Why the pattern cannot be used, or None if it can."""
    try:
        if _is_too_long(pattern):
            return f"with its repeats written out it is over the limit of {_LONGEST_WRITTEN_OUT:,}"
        regex.compile(pattern)
    except RecursionError:
        return "it is nested too deeply"
    except Exception as error:  # clashing flags and huge numbers raise errors of other kinds
        return str(error)
    return None


def _is_too_long(pattern: str) -> bool:
    length, last, groups = 0, 0, []
    for token in _TOKEN.finditer(pattern):
        if token["times"]:
            length += last * max(int(token["times"]) - 1, 0)
        elif token[0] == "(":
            groups.append(length)
        elif token[0] == ")" and groups:
            last = length - groups.pop()
        else:
            length, last = length + 1, 1
        if length > _LONGEST_WRITTEN_OUT:
            return True
    return False
