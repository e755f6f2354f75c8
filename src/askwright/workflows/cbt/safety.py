"""`cbt_safety`: the direct question about safety, which takes any reply and judges it by rule."""

from askwright.actions.base import ActionResult, BaseAction, Origin
from askwright.actions.context import ActionContext
from askwright.actions.speech import SpeechSettings, speak
from askwright.reading.commands import Command, Fired, Said
from askwright.reading.expectation import Expectation
from askwright.reading.reply import Reply
from askwright.script.parts import Wording
from askwright.session.events import Gap


class SafetySettings(SpeechSettings):
    """Asks about suicide and self-harm. It fills `safety` and `safety_status`."""

    why: Wording | None = None
    """The answer to "why do you ask?"."""


class SafetyQuestion(BaseAction):
    """No model has a say in whether the answer is a denial, and it is never asked twice."""

    settings_model = SafetySettings
    settings: SafetySettings

    async def execute(self, context: ActionContext, user_input: str | None = None) -> ActionResult:
        from askwright.workflows.cbt.denial import read_safety

        if user_input is None:
            message = await speak(self.settings, context)
            return ActionResult(
                completed=False, ai_message=message, metadata={"waiting_for": "answer"}
            )
        words = user_input.strip()
        is_refusal = not words or (context.reading and context.reading.wish == "skip")
        status = "refused" if is_refusal else read_safety(Reply(words, context.language))
        if status == "denied" and context.reading and context.reading.of(Fired):
            status = "unclear"
        gap: Gap | None = "skipped" if status == "refused" else None
        return ActionResult(
            extracted_variables={"safety": None if gap else words, "safety_status": status},
            origins={"safety": Origin("built-in", words, gap), "safety_status": Origin("built-in")},
        )

    def expects(self, context: ActionContext) -> Expectation:
        question, why = map(context.render, (self.settings.content, self.settings.why))
        return Expectation(question=question, why=why, keep_on_watch=True, first=_read_first)


def _read_first(reply: Reply) -> list[Command] | None:
    """A disclosure is never lost to the wish beside it: "yes, and I want to stop"."""
    from askwright.reading.wishes import plain_wish
    from askwright.workflows.cbt.denial import read_safety

    if read_safety(reply) != "disclosed":
        return None
    wish = plain_wish(reply)
    return [Said(quote=reply.text.strip()), *([wish] if wish and wish.wish == "stop" else [])]
