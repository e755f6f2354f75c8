"""Nearly right input, which gets further into a parser than noise does."""

import io
import signal
import zipfile
from contextlib import contextmanager

import pytest

CPU_SECONDS = 10  # for one input, which should take milliseconds

ODDITIES = [
    *"\0\t\n\r \"'\\{}[]()<>&*!|#%$:,.-_=~`/0９²½٣İßǅ\u0301\u00a0\u200b\u2028\ufeff\uffff🙂零万点",
    *("9" * 30, "9" * 5000, "-1", "1e999", "0.0", "NaN", "null", "true", "\\ud800", "\\U00110000"),
]


def mutated(dice, text, words=()):
    """The text or bytes, with a few parts cut, repeated, moved or replaced."""
    for _ in range(dice.choice([1, 1, 2, 3, 6])):
        start = dice.randint(0, len(text))
        end = start + dice.choice([0, 0, 1, 1, 3, 10, 60])
        elsewhere = dice.randint(0, len(text))
        word = dice.choice(words if words and dice.random() < 0.6 else ODDITIES)
        word = word.encode() if isinstance(text, bytes) else word
        times = dice.choice([0, 0, 2, 2, 3, 400])
        new = dice.choice([word, word, text[start:end] * times, text[elsewhere : elsewhere + 20]])
        text = text[:start] + new + text[end:]
    return text


def mutated_inside(dice, archive, parts, change):
    """A sound zip archive, in which one of the parts that begin so has been changed."""
    with zipfile.ZipFile(io.BytesIO(archive)) as old, zipfile.ZipFile(io.BytesIO(), "w") as new:
        file = new.fp
        chosen = dice.choice([name for name in old.namelist() if name.startswith(parts)])
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == chosen else old.read(name))
    return file.getvalue()


@contextmanager
def trying(given, *refusals):
    """Lets a clear refusal pass, and names the input with any other error, or with a hang."""
    before = signal.signal(signal.SIGPROF, lambda *_: pytest.fail("it is over the cap on CPU time"))
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    try:
        yield
    except refusals:
        pass
    except BaseException as error:
        error.add_note(f"The input was {given!r:.3000}")
        raise
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
