"""Hosted models and OpenAI-compatible servers, reached through pydantic-ai."""

import json
import os
import re
from dataclasses import replace
from typing import cast
from urllib.parse import urlsplit

from pydantic_ai import exceptions, models
from pydantic_ai.direct import model_request
from pydantic_ai.messages import ModelRequest, ModelResponse, SystemPromptPart, UserPromptPart
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings

from askwright.errors import ModelFailedError, ModelSetupError
from askwright.llm.endpoint import Endpoint, key_variable
from askwright.llm.model import Completion, Model, Prompt, TryAgainError
from askwright.llm.terms import Terms

_ABOUT_FORMAT = re.compile(r"response_format|json|schema|grammar|structured", re.IGNORECASE)
_NO_SUCH_MODEL = re.compile(
    r"model_not_found|(invalid|unknown|unsupported) model|model.{0,80}not (exist|found)",
    re.IGNORECASE,
)


class ProviderModel(Model):
    """The model that `provider:name` and an optional address name."""

    def __init__(self, spec: str, base_url: str | None = None) -> None:
        self.name = spec
        # By purpose, because a server may refuse one schema or length and take the others.
        self._terms: dict[str, Terms] = {}
        self._endpoint = Endpoint(spec, base_url)

    async def complete(self, prompt: Prompt) -> Completion:
        model = await self._endpoint.open()
        try:
            response = await self._negotiate(model, prompt)
        except exceptions.ModelHTTPError as error:
            raise self._refusal(error, model) from None
        except exceptions.ModelConnectionError:
            raise ModelFailedError("its server could not be reached") from None
        except Exception as error:  # each SDK has errors of its own for a malformed response
            raise ModelFailedError(_without_keys(str(error))) from None
        if response.finish_reason == "content_filter":
            raise ModelFailedError("its provider filtered the output")
        if _ends_in_thought(response):
            raise ModelFailedError("it ran out of tokens before it began to answer")
        # A server may file the whole output as a thought, if the model never closed one.
        text = response.text or response.thinking or ""
        return Completion(text, response.usage.input_tokens, response.usage.output_tokens)

    async def close(self) -> None:
        await self._endpoint.close()

    async def _negotiate(self, model: models.Model, prompt: Prompt) -> ModelResponse:
        """Ask on the strictest terms that the server takes, and remember which those are."""
        known_to_think = bool(model.profile.get("supports_thinking"))
        terms = self._terms.get(prompt.purpose, Terms(known_to_think))
        while True:
            try:
                response = await self._request(model, prompt, terms)
            except exceptions.ModelAPIError as error:
                eased = terms.after(str(error.body)) if _refuses_terms(error) else None
                if eased is None:
                    raise
                terms = eased
                continue
            cut_off = response.finish_reason == "length"
            if not terms.thinks and (response.thinking or _ends_in_thought(response)):
                terms = replace(terms, thinks=True)
                if cut_off:
                    continue
            if terms.format == "json_schema" and not cut_off and _ignores(prompt, response.text):
                terms = replace(terms, format="json_object")
            self._terms[prompt.purpose] = terms
            return response

    async def _request(self, model: models.Model, prompt: Prompt, terms: Terms) -> ModelResponse:
        instructions, parameters = prompt.instructions, models.ModelRequestParameters()
        if terms.format != "json_schema":
            schema = json.dumps(prompt.schema, ensure_ascii=False, separators=(",", ":"))
            instructions += f"\nReply with one JSON object that fits this schema: {schema}"
        if terms.format != "prompt":
            parameters = models.ModelRequestParameters(
                output_mode="native" if terms.format == "json_schema" else "prompted",
                output_object=OutputObjectDefinition(prompt.schema, name=prompt.purpose),
                prompted_output_template=False,
            )
        request = ModelRequest([SystemPromptPart(instructions), UserPromptPart(prompt.text)])
        return await model_request(
            model,
            [request],
            model_settings=cast(ModelSettings, terms.settings(prompt.max_tokens)),
            model_request_parameters=parameters,
            instrument=False,
        )

    def _refusal(
        self, error: exceptions.ModelHTTPError, model: models.Model
    ) -> ModelFailedError | ModelSetupError:
        status = error.status_code
        cause = f"HTTP {status} {_without_keys(_message(error.body))}".strip()
        if status == 403:  # the key may be good, and the country or the model closed to it
            return ModelSetupError(f'"{self.name}" is closed to {key_variable(self.name)}: {cause}')
        if isinstance(error, exceptions.ModelAuthenticationError):
            host = urlsplit(model.base_url or "").hostname  # some keys are for one region
            return ModelSetupError(
                f'the key for "{self.name}" was refused by {host} (HTTP {status}): '
                f"check {key_variable(self.name)}"
            )
        if status == 404 or (status < 500 and _NO_SUCH_MODEL.search(str(error.body))):
            return ModelSetupError(
                f'the server has no model "{model.model_name}" (HTTP {status}): check that '
                "--model is provider:name, and that --base-url ends as its docs say, usually in /v1"
            )
        if status in (429, 503, 529):
            return TryAgainError(cause, 1 if error.retry_after is None else error.retry_after)
        return ModelFailedError(cause)


def _refuses_terms(error: exceptions.ModelAPIError) -> bool:
    if not isinstance(error, exceptions.ModelHTTPError):  # pydantic-ai knew, and did not send it
        return isinstance(error, exceptions.ModelRequestRejectedError)
    if isinstance(error, exceptions.ModelAuthenticationError):  # Google says this with a 400
        return False
    if error.status_code in (400, 422):
        return not _NO_SUCH_MODEL.search(str(error.body))
    return error.status_code in (500, 501) and bool(_ABOUT_FORMAT.search(str(error.body)))


def _ends_in_thought(response: ModelResponse) -> bool:
    """Whether the tokens ran out before the answer began. Thoughts hold drafts, not answers."""
    text = (response.text or "").lstrip()  # pydantic-ai has dropped any unclosed think tag
    return response.finish_reason == "length" and not text.startswith(("{", "```"))


def _ignores(prompt: Prompt, output: str | None) -> bool:
    """Some servers take a schema and drop it, so that the model never learns the fields."""
    fields = prompt.schema.get("required", ())
    return bool(output and fields) and not any(f'"{field}"' in str(output) for field in fields)


def _message(body: object) -> str:
    """OpenAI's client unwraps an error's message; Anthropic's and Google's leave it in `error`."""
    if isinstance(body, dict):
        return _message(body.get("message") or body.get("error") or body.get("detail"))
    return str(body or "")


def _without_keys(text: str) -> str:
    """A server's error may quote the key, and errors are stored."""
    for name, value in os.environ.items():
        if name.endswith(("_KEY", "_TOKEN")) and len(value) > 5:
            text = text.replace(value, "[key]")
    return " ".join(text.split())[:200]
