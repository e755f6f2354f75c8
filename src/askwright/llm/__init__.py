"""One structured call to a language model."""

from askwright.llm.consultation import Consultation
from askwright.llm.model import Completion, Model, Prompt, TryAgainError
from askwright.llm.stand_in import StandInModel

__all__ = ["Completion", "Consultation", "Model", "Prompt", "StandInModel", "TryAgainError"]
