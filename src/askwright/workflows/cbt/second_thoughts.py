"""`cbt_second_thoughts`: the question after the summary, where a denial may be taken back."""

from dataclasses import replace

from askwright.actions.ask import AskAction
from askwright.actions.base import ActionResult, Origin
from askwright.actions.context import ActionContext
from askwright.reading.commands import Command, Said
from askwright.reading.expectation import Expectation
from askwright.reading.reply import Reply


class SecondThoughts(AskAction):
    """An `ai_ask` that follows up a bare "yes", and passes over a bare "no".

    The safety question comes just before it, so "sorry, I meant yes" is about that.
    """

    def expects(self, context: ActionContext) -> Expectation:
        return replace(super().expects(context), first=_read_first)

    async def execute(self, context: ActionContext, user_input: str | None = None) -> ActionResult:
        from askwright.workflows.cbt.denial import read_afterthought

        if user_input is None or not (context.reading and context.reading.of(Said)):
            return await super().execute(context, user_input)
        output, words = self.settings.asked[0], user_input.strip()
        meaning = read_afterthought(Reply(words, context.language))
        if meaning == "retraction":
            return ActionResult(
                extracted_variables={output.name: words, "safety_status": "retracted"},
                origins={"safety_status": Origin("built-in")},
            )
        if meaning == "more" and not context.state.get("focused"):
            context.state["focused"] = True
            return ActionResult(completed=False, ai_message=context.render(output.ask))
        return ActionResult(origins={output.name: Origin("built-in", words, "skipped")})


def _read_first(reply: Reply) -> list[Command] | None:
    from askwright.workflows.cbt.denial import read_afterthought

    return [Said(quote=reply.text.strip())] if read_afterthought(reply) else None
