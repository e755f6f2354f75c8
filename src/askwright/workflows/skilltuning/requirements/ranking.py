"""How likely each category is for a text, from example complaints and keywords."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from askwright.language import LANGUAGES, Grammar, detect, fold, table
from askwright.reading.meaning.classifier import Classifier
from askwright.reading.meaning.wording import grams
from askwright.reading.reply import Embedder
from askwright.workflows.skilltuning import LANGUAGE_FOLDER
from askwright.workflows.skilltuning.taxonomy import GENERAL, Taxonomy

if TYPE_CHECKING:
    from askwright.reading.meaning.fit import Floats

# The weights of the evidence.
_NEIGHBOURS = 1.0
_DIRECTION = 3.0
_WORDING = 0.5
_KEYWORD = 2.0
_HINT = 1.5
_VAGUE = 1.0
_SHARPNESS = 1.1
_LEAST = 0.03
_FAR = 0.1
_HINTS = Grammar("hints", LANGUAGES, LANGUAGE_FOLDER)


@dataclass(frozen=True)
class Ranking:
    """The probability of each category, the likeliest first."""

    shares: dict[str, float]
    is_familiar: bool
    """Whether the text means something like a known complaint."""

    @property
    def best(self) -> str:
        return next(iter(self.shares))


class Ranker:
    """Complaints are too varied for their nearest examples alone, so several views are added up."""

    def __init__(self, examples: Mapping[str, Sequence[str]]) -> None:
        self._names = [name for name, texts in examples.items() if texts]
        self._classifier = Classifier(examples)
        self._counts = {n: Counter(s for t in examples[n] for s in grams(t)) for n in self._names}
        self._overall = sum(self._counts.values(), Counter[str]())
        self._directions: WeakKeyDictionary[Embedder, tuple[Floats, Floats]] = WeakKeyDictionary()

    def rank(self, text: str, keywords: Counter[str], encoder: Embedder | None) -> Ranking:
        """`keywords` counts those of each category in the text."""
        text = _impersonal(text)
        scores = {n: _WORDING * score for n, score in self._by_wording(text).items()}
        by_meaning, is_familiar = self._by_meaning(text, encoder) if encoder else ({}, False)
        for name in {*scores, *keywords}:
            named = _KEYWORD * math.sqrt(keywords[name])
            # A user's category with no examples has nothing but its keywords to go by.
            scores[name] = scores.get(name, named) + by_meaning.get(name, 0) + named
            scores[name] += _HINT * math.sqrt(len({*_HINTS[name].findall(fold(text))}))
        if keywords:
            scores[GENERAL] -= _VAGUE
        elif not is_familiar:
            scores[GENERAL] += _VAGUE
        odds = {name: math.exp(_SHARPNESS * score) for name, score in scores.items()}
        total = sum(odds.values())
        ranked = sorted(odds, key=lambda name: (-odds[name], name))
        return Ranking({name: odds[name] / total for name in ranked}, is_familiar)

    def prepare(self, encoder: Embedder) -> "tuple[Floats, Floats]":
        """The examples' centre, and the direction from it in which each category lies."""
        import numpy as np

        if encoder not in self._directions:
            fit = self._classifier.prepare(encoder)
            centre = fit.vectors.mean(axis=0)
            spread = fit.vectors - centre
            ridge = spread.T @ spread + np.eye(len(centre), dtype=np.float32)
            directions = np.linalg.solve(ridge, spread.T @ fit.targets).astype(np.float32)
            self._directions[encoder] = centre, directions
        return self._directions[encoder]

    def _by_meaning(self, text: str, encoder: Embedder) -> tuple[dict[str, float], bool]:
        from askwright.reading.meaning.vectors import vector_of

        fit, (centre, directions) = self._classifier.prepare(encoder), self.prepare(encoder)
        probabilities, similarities = fit.judge(text, encoder)
        leanings = (vector_of(text, encoder) - centre) @ directions
        scores = {
            name: _NEIGHBOURS * math.log(probability + _LEAST) + _DIRECTION * float(leaning)
            for name, probability, leaning in zip(self._names, probabilities, leanings, strict=True)
        }
        return scores, bool(similarities.max() > fit.floor - _FAR)

    def _by_wording(self, text: str) -> dict[str, float]:
        """Naive Bayes, damped so that a long text is not overconfident."""
        known, overall = sorted(grams(text) & self._overall.keys()), self._overall.total()
        scores = {}
        for name, counts in self._counts.items():
            scale = overall / max(counts.total(), 1)
            lifts = (scale * counts[gram] / self._overall[gram] for gram in known)
            scores[name] = sum(math.log(0.5 + 0.5 * lift) for lift in lifts)
        return {name: score / math.sqrt(len(known) or 1) for name, score in scores.items()}


def ranker_for(taxonomy: Taxonomy) -> Ranker:
    own = {name: tuple(each.examples) for name, each in taxonomy.categories.items()}
    return _ranker(tuple((own | {GENERAL: ()}).items()))


@lru_cache(maxsize=8)
def _ranker(own: tuple[tuple[str, tuple[str, ...]], ...]) -> Ranker:
    tables = [table(language, "complaints", LANGUAGE_FOLDER) for language in LANGUAGES]
    built_in = {
        name: [_impersonal(text) for each in tables for text in each.get(name, ())]
        for name, _ in own
    }
    return Ranker({name: [*built_in[name], *more] for name, more in own})


def _impersonal(text: str) -> str:
    """The text with "it" for "the agent", which would make it sound as if about subagents."""
    pronoun = table(detect(text, "en"), "hints", LANGUAGE_FOLDER)["pronoun"][0]
    for match in reversed([*_HINTS["subject"].finditer(fold(text))]):
        text = text[: match.start()] + pronoun + text[match.end() :]
    return text
