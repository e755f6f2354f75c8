"""An installed agent CLI as the LLM: no shell, no tools, and the prompt on standard input."""

import asyncio
import json
import os
import re
import shutil
import signal
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from askwright.errors import ModelFailedError, ModelSetupError, did_you_mean
from askwright.llm.model import Completion, Model, Prompt

_LONGEST_OUTPUT = 4_000_000
_DENY_EVERY_TOOL = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n'


@dataclass(frozen=True)
class _Program:
    """How one program is asked a single question."""

    arguments: tuple[str, ...]
    answer_key: str
    files: dict[str, str] = field(default_factory=dict)
    """For its working folder, which is otherwise empty."""
    environment: dict[str, str] = field(default_factory=dict)
    escapes_at_signs: bool = False
    """Otherwise "@path" in a user's text would attach that file, with no tool being called."""


_PROGRAMS = {
    "claude": _Program(
        (
            *("--print", "--output-format", "json", "--no-session-persistence"),
            *("--strict-mcp-config", "--tools", ""),  # --tools alone leaves MCP tools on
        ),
        answer_key="result",
        environment={"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"},  # "@path" stays text
    ),
    # Piped input makes it headless, and then a tool that needs approval is denied. The policy
    # also denies those that the user has approved for good.
    "gemini": _Program(
        (
            *("--output-format", "json", "--approval-mode", "default"),
            *("--extensions", "none", "--admin-policy", "no-tools.toml"),
        ),
        answer_key="response",
        files={"no-tools.toml": _DENY_EVERY_TOOL},
        environment={"GEMINI_CLI_TRUST_WORKSPACE": "true"},  # the folder is ours, and new
        escapes_at_signs=True,
    ),
}


class AgentCli(Model):
    """`cli:claude` or `cli:gemini`, with `:MODEL` after it to choose one of its models."""

    timeout = 300

    def __init__(self, spec: str) -> None:
        name, _, model = spec.removeprefix("cli:").partition(":")
        if name not in _PROGRAMS:
            known = [f"cli:{each}" for each in _PROGRAMS]
            hint = did_you_mean(spec, known, f"Use {' or '.join(known)}.")
            raise ModelSetupError(f'unknown agent CLI "{spec}". {hint}')
        if not (executable := shutil.which(name)):
            raise ModelSetupError(f'{spec} needs the program "{name}", which is not on the PATH')
        self.name, self._program = spec, _PROGRAMS[name]
        chosen = [f"--model={model}"] if model else []
        self._command = [str(Path(executable).absolute()), *chosen, *self._program.arguments]

    async def complete(self, prompt: Prompt) -> Completion:
        form = f"Answer with one JSON object that fits this schema:\n{json.dumps(prompt.schema)}"
        question = f"{prompt.instructions}\n\n{form}\n\n{prompt.text}\n"
        if self._program.escapes_at_signs:
            question = question.replace("@", "\\@")
        with tempfile.TemporaryDirectory(prefix="askwright-", ignore_cleanup_errors=True) as folder:
            for name, content in self._program.files.items():
                Path(folder, name).write_text(content, encoding="utf-8")
            return self._completion(*await self._run(question, folder))

    async def _run(self, question: str, folder: str) -> tuple[int, str, str]:
        """Files, unlike pipes, cannot be held open by something that the child has started."""
        with (
            tempfile.TemporaryFile() as given,
            tempfile.TemporaryFile() as output,
            tempfile.TemporaryFile() as errors,
        ):
            given.write(question.encode(errors="replace"))
            given.seek(0)
            try:
                child = await asyncio.create_subprocess_exec(
                    *self._command,
                    stdin=given,
                    stdout=output,
                    stderr=errors,
                    cwd=folder,
                    env=os.environ | self._program.environment,
                    start_new_session=True,
                )
            except OSError as error:
                raise ModelSetupError(f"cannot start {self._command[0]}: {error}") from None
            try:
                await child.wait()
            finally:
                _end(child)
                status = await child.wait()
            for file in (output, errors):
                file.seek(0)
            texts = [f.read(_LONGEST_OUTPUT).decode(errors="replace") for f in (output, errors)]
            return status, texts[0], texts[1]

    def _completion(self, status: int, output: str, errors: str) -> Completion:
        envelope = _envelope(output)
        answer = envelope.get(self._program.answer_key)
        if status or envelope.get("is_error") or envelope.get("error"):
            said = envelope.get("error") or answer or errors or output
            cause = " ".join(str(said.get("message") if isinstance(said, dict) else said).split())
            raise ModelFailedError(f"it ended with status {status}: {cause[-300:] or 'no message'}")
        text = answer if isinstance(answer, str) else output
        if self._program.escapes_at_signs:  # quotations bring them back, perhaps escaped again
            text = re.sub(r"\\{1,2}@", "@", text)
        return Completion(text, *_tokens(envelope))


def _end(child: asyncio.subprocess.Process) -> None:
    """With everything that it started, whether it finished, timed out or was cancelled."""
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            child.kill()
        else:
            os.killpg(child.pid, signal.SIGKILL)


def _envelope(output: str) -> dict[str, Any]:
    """The program's JSON, after any lines of notices."""
    with suppress(ValueError, RecursionError):
        envelope: dict[str, Any] = json.JSONDecoder().raw_decode(output, output.index("{"))[0]
        return envelope
    return {}


def _tokens(envelope: dict[str, Any]) -> tuple[int, int]:
    with suppress(LookupError, TypeError, AttributeError, ValueError):
        if usage := envelope.get("usage"):
            read = sum(int(count) for key, count in usage.items() if key.endswith("input_tokens"))
            return read, int(usage["output_tokens"])
        used = [model["tokens"] for model in envelope["stats"]["models"].values()]
        return sum(int(e["prompt"]) for e in used), sum(int(e["candidates"]) for e in used)
    return 0, 0
