"""Hosted models and OpenAI-compatible servers, reached through pydantic-ai."""

import json
import os
import re
from contextlib import AsyncExitStack
from typing import Any
from urllib.parse import urlsplit

from pydantic_ai import exceptions, models
from pydantic_ai.direct import model_request
from pydantic_ai.messages import ModelRequest, ModelResponse, SystemPromptPart, UserPromptPart
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.providers import infer_provider_class

from askwright.errors import ModelFailedError, ModelSetupError
from askwright.llm.model import Completion, Model, Prompt, TryAgainError

# Ways of asking for JSON, from the strictest to the one that every server takes.
_FORMATS = ("json_schema", "json_object", "prompt")
_ABOUT_FORMAT = re.compile(r"response_format|json|schema|grammar|structured", re.IGNORECASE)
_NO_SUCH_MODEL = re.compile(
    r"model_not_found|(invalid|unknown|unsupported) model|model.{0,80}not (exist|found)",
    re.IGNORECASE,
)
# Reasoning models spend tokens before they write the first one of their output.
_THINKING_TOKENS = 4096


class ProviderModel(Model):
    """The model that `provider:name` and an optional address name."""

    def __init__(self, spec: str, base_url: str | None = None) -> None:
        self.name = spec
        self._formats = list(_FORMATS)
        self._opened: AsyncExitStack | None = None
        try:
            self._model = _compatible(spec, base_url) if base_url else _hosted(spec)
        except (exceptions.UserError, ImportError) as error:
            cause = str(error).partition(" or pass it via")[0]
            cause = cause.replace("pydantic-ai-slim[anthropic]", "askwright[anthropic]")
            raise ModelSetupError(f'cannot use the model "{spec}": {cause}') from None

    async def complete(self, prompt: Prompt) -> Completion:
        if self._opened is None:
            self._opened = AsyncExitStack()
            await self._opened.enter_async_context(self._model)
        try:
            response = await self._negotiate(prompt)
        except exceptions.ModelHTTPError as error:
            raise self._refusal(error) from None
        except exceptions.ModelConnectionError:
            raise ModelFailedError("its server could not be reached") from None
        except Exception as error:  # each SDK has errors of its own for a malformed response
            raise ModelFailedError(_without_keys(str(error))) from None
        if response.finish_reason == "content_filter":
            raise ModelFailedError("its provider filtered the output")
        # An unclosed think tag makes the whole output look like a thought.
        text = response.text or response.thinking or ""
        return Completion(text, response.usage.input_tokens, response.usage.output_tokens)

    async def close(self) -> None:
        opened, self._opened = self._opened, None
        if opened:
            await opened.aclose()

    async def _negotiate(self, prompt: Prompt) -> ModelResponse:
        """Ask in the strictest format that the server takes, and remember which that is."""
        *stricter, plainest = self._formats
        for index, format in enumerate(stricter):
            try:
                response = await self._request(prompt, format)
            except exceptions.ModelFeatureUnsupportedError:
                continue
            except exceptions.ModelHTTPError as error:
                if not _refuses_format(error):
                    raise
            else:
                self._formats = [*stricter[index:], plainest]
                return response
        response = await self._request(prompt, plainest)
        self._formats = [plainest]
        return response

    async def _request(self, prompt: Prompt, format: str) -> ModelResponse:
        instructions, parameters = prompt.instructions, models.ModelRequestParameters()
        if format != "json_schema":
            schema = json.dumps(prompt.schema, ensure_ascii=False, separators=(",", ":"))
            instructions += f"\nReply with one JSON object that fits this schema: {schema}"
        if format != "prompt":
            parameters = models.ModelRequestParameters(
                output_mode="native" if format == "json_schema" else "prompted",
                output_object=OutputObjectDefinition(prompt.schema, name=prompt.purpose),
                prompted_output_template=False,
            )
        settings: Any = {"max_tokens": prompt.max_tokens + _THINKING_TOKENS, "max_retries": 0}
        if not self._model.profile.get("supports_thinking"):
            settings |= {"max_tokens": prompt.max_tokens, "temperature": 0}
        request = ModelRequest([SystemPromptPart(instructions), UserPromptPart(prompt.text)])
        return await model_request(
            self._model,
            [request],
            model_settings=settings,
            model_request_parameters=parameters,
            instrument=False,
        )

    def _refusal(self, error: exceptions.ModelHTTPError) -> ModelFailedError | ModelSetupError:
        status = error.status_code
        if status in (401, 403) or isinstance(error, exceptions.ModelAuthenticationError):
            variable = _key_variable(self.name)
            return ModelSetupError(
                f'the key for "{self.name}" was refused (HTTP {status}): check {variable}'
            )
        if status == 404 or (status < 500 and _NO_SUCH_MODEL.search(str(error.body))):
            return ModelSetupError(
                f'the server has no model "{self.name}" (HTTP {status}): check the name after '
                "--model, and that --base-url ends as its docs say, usually in /v1"
            )
        body = error.body.get("message") if isinstance(error.body, dict) else error.body
        cause = f"HTTP {status} {_without_keys(str(body or ''))}".strip()
        if status in (429, 503):
            return TryAgainError(cause, 1 if error.retry_after is None else error.retry_after)
        return ModelFailedError(cause)


def _hosted(spec: str) -> models.Model:
    if ":" not in spec:
        raise exceptions.UserError("write it as provider:name, such as openai:gpt-5-mini")
    # Chat Completions, because the Responses API keeps what it is sent unless told otherwise.
    return models.infer_model(re.sub("^openai:", "openai-chat:", spec))


def _compatible(spec: str, base_url: str) -> models.Model:
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

    if not re.match(r"https?://[^/\s]", base_url):
        raise exceptions.UserError("--base-url must be like http://localhost:11434/v1")
    provider = OpenAICompatibleProvider(
        urlsplit(base_url).hostname or "server",
        base_url=base_url,
        api_key=os.environ.get(_key_variable(spec)) or None,
        profile=OpenAIModelProfile(
            supports_json_schema_output=True,
            supports_json_object_output=True,
            openai_chat_supports_max_completion_tokens=False,
        ),
    )
    return OpenAIChatModel(spec.partition(":")[2] or spec, provider=provider)


def _key_variable(spec: str) -> str:
    """Where the provider's key is kept. One provider's key never goes to another."""
    provider = spec.partition(":")[0] if ":" in spec else "local"
    try:
        names = infer_provider_class(provider).credential_env_vars
        return next((name for name in names if os.environ.get(name)), names[0])
    except (ValueError, ImportError, IndexError):
        return re.sub(r"\W", "_", provider).upper() + "_API_KEY"


def _refuses_format(error: exceptions.ModelHTTPError) -> bool:
    if error.status_code in (400, 422):
        return not _NO_SUCH_MODEL.search(str(error.body))
    return error.status_code in (500, 501) and bool(_ABOUT_FORMAT.search(str(error.body)))


def _without_keys(text: str) -> str:
    """A server's error may quote the key, and errors are stored."""
    for name, value in os.environ.items():
        if name.endswith(("_KEY", "_TOKEN")) and len(value) > 5:
            text = text.replace(value, "[key]")
    return " ".join(text.split())[:200]
