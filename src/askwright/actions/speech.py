"""The wording of a message: as written, or as an LLM puts it."""

from typing import Any

from askwright.actions.context import ActionContext
from askwright.language import detect, table
from askwright.llm import Prompt
from askwright.script.parts import Wording
from askwright.script.steps import Settings

_INSTRUCTIONS = """\
You word the next message of an interviewer. The draft is either the message itself or an \
instruction about what to say. Write what the interviewer says to the person, in the given \
language and tone. Keep every fact, name and number, add none, and do not answer the draft."""
_SCHEMA = {
    "type": "object",
    "properties": {"message": {"type": "string"}},
    "required": ["message"],
    "additionalProperties": False,
}


class SpeechSettings(Settings):
    """The keys of an action that speaks."""

    content: Wording
    """What to say."""
    rephrase: bool | None = None
    """Whether an LLM words it. This overrides the script and `--rephrase`."""
    tone: str = ""
    """For the LLM: how it should sound."""
    say_goal: str = ""
    """For the LLM: what it should achieve."""


async def speak(settings: SpeechSettings, context: ActionContext) -> str:
    """The message. If the LLM cannot word it, it goes out as written."""
    draft = context.render(settings.content)
    is_wanted = context.rephrase if settings.rephrase is None else settings.rephrase
    if not (is_wanted and context.llm):
        return draft
    if context.state.get("draft") != draft:
        worded = await context.llm.ask(
            _prompt(draft, settings, context), lambda output: _message(output, draft, context)
        )
        context.state |= {"draft": draft, "worded": worded or draft}
    return str(context.state["worded"])


def _prompt(draft: str, settings: SpeechSettings, context: ActionContext) -> Prompt:
    lines = {
        "Language": table(context.language, "language")["name"],
        "Tone": settings.tone or context.tone,
        "Goal": settings.say_goal,
        "Draft": draft,
    }
    text = "\n".join(f"{title}: {line}" for title, line in lines.items() if line)
    return Prompt("rephrase", _INSTRUCTIONS, text, _SCHEMA, max_tokens=200 + 2 * len(draft))


def _message(output: dict[str, Any], draft: str, context: ActionContext) -> str:
    message = output.get("message")
    if not isinstance(message, str) or not message.strip():
        raise ValueError("it has no message")
    if len(message) > 400 + 3 * len(draft):
        raise ValueError("the message is much longer than its draft")
    if detect(message, context.language) not in (context.language, detect(draft, context.language)):
        raise ValueError("the message is in another language")
    return message.strip()
