"""One turn: read the reply, apply it, then run actions until one waits."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from askwright.actions.base import ActionResult
from askwright.actions.context import Services
from askwright.engine import asides
from askwright.engine.corrections import Corrections
from askwright.engine.performer import ActionError, Performer, Utterance
from askwright.engine.program import Place, Program
from askwright.engine.scribe import Scribe
from askwright.engine.techniques import Techniques
from askwright.engine.walk import Walk
from askwright.errors import ModelSetupError, TemplateError
from askwright.language import say
from askwright.reading.commands import Answer, Correct, Fired, Reading, Request, Said, Unsure
from askwright.reading.exact import choices_for
from askwright.reading.expectation import Expectation
from askwright.reading.reader import read, read_after_pause
from askwright.reading.reply import Reply
from askwright.script.steps import Invocation
from askwright.session.events import Message, Notice, Read, Started
from askwright.session.position import WATCHES, Position, after
from askwright.session.session import Session


class Interviewer:
    """Conducts one turn of one session. It changes the session in memory, and stores nothing."""

    def __init__(self, session: Session, program: Program, services: Services) -> None:
        self._session, self._head, self._program = session, session.head, program
        self._llm = services.llm
        self.scribe = Scribe(session, program, services.storage)
        self._walk = Walk(session, program, self.scribe)
        self._techniques = Techniques(session, program, self.scribe, self._walk)
        self._corrections = Corrections(session, program, self.scribe)
        self._performer = Performer(session, program, self.scribe, services)
        self._unsaid: dict[Position, Utterance] = {}
        self._words = ""
        self._is_leaving = False
        """The reply both answers and asks to stop. A watch that it fires still has its say."""
        self._forwarded: str | None = None
        self._at = next(f.position for f in reversed(self._head.stack) if f.position[0] != WATCHES)

    async def take(self, reply: Reply) -> None:
        """The turn that a reply starts."""
        was_paused = self._head.paused
        with self._turn():
            place = self._waiting()
            self._hear(reply.text, place)
            expectation = self._expectation(place)
            reading = await self._read(reply, expectation, was_paused)
            watches = [(self._program.watch(f.watch), f.quote) for f in reading.of(Fired)]
            interrupts = any(w and (w.technique or w.then == "stop") for w, _ in watches)
            if not interrupts:
                await self._apply(reading, place, expectation)
            elif expectation.keep_on_watch:
                await self._answer(place, reading)
            for watch, quote in reversed(watches):
                if watch:
                    self._techniques.fire(watch, quote, reading.reader, self._at)
            await self._run()

    async def carry_on(self) -> None:
        """A turn without a reply: the first, a resumed session's, or the sequel of a plan."""
        with self._turn():
            if self._head.status == "failed":
                self._head.status, self._head.error = "waiting", None
                for unfinished in self._head.unfinished:
                    unfinished.round = unfinished.asides = 0
                if not self._techniques.in_watch:
                    self._walk.restart()
            self._head.offer, self._head.choices = [], []
            if self._head.plan is not None:
                await self._carry_out(self._head.plan)
            await self._run()

    async def _run(self) -> None:
        """Run actions until one waits or the interview ends."""
        while not self._head.paused:
            self._techniques.fire_on_conditions(self._words, self._at)
            if self._head.status != "waiting":
                return
            if self._is_leaving and not self._techniques.in_watch:
                self._techniques.stop()
            elif place := self._walk.next():
                if utterance := await self._arrive(place):
                    self._wait(place, utterance)
                    return
            elif len(self._head.stack) > 1:
                self._techniques.leave()
            else:
                self._head.status = "completed"

    async def _arrive(self, place: Place) -> Utterance | None:
        """Pass the action, take it up again, or start it. Gives its words if it now waits."""
        session = self._session
        if finished := session.finished.get(place.at):
            if not self._performer.is_stale(place, finished):
                self.scribe.set_outputs(place)
                session.frame.step()
                return None
            session.retire(place.at, after(place.at))
        self._note_position(place)
        if saved := session.unfinished(place.at):
            return self._unsaid.get(place.at) or await self._performer.remind(place, saved)
        self._walk.count("actions")
        session.record(Started(at=place.at, node=place.node))
        result, utterance = await self._performer.execute(place, forwarded=self._forwarded)
        self._forwarded = None
        is_call = result.metadata.get("waiting_for") == "technique"
        if is_call and isinstance(place.action.settings, Invocation):
            self._techniques.call(place, place.action.settings)
        elif not (result.completed or result.go_back_to):
            return utterance
        self._say(utterance)
        return None

    def _expectation(self, place: Place) -> Expectation:
        expectation = place.action.expects(self._performer.context(place))
        watches = self._program.script.watch
        if self._techniques.in_watch:
            return replace(expectation, watches=watches)
        earlier, later = self._corrections.earlier, partial(self._corrections.later, place)
        given = self._corrections.given(place)
        return replace(expectation, watches=watches, given=given, earlier=earlier, later=later)

    async def _read(self, reply: Reply, expectation: Expectation, was_paused: bool) -> Reading:
        offer = list(zip(self._head.choices, self._head.offer, strict=False))
        self._head.offer, self._head.choices = [], []
        if was_paused:
            reading = await read_after_pause(reply, expectation, self._llm)
        else:
            reading = await read(reply, expectation, self._llm, offer)
        commands = [command.model_dump(mode="json") for command in reading.commands]
        self._session.record(Read(reader=reading.reader, commands=commands))
        return reading

    async def _apply(self, reading: Reading, place: Place, expectation: Expectation) -> None:
        if reading.wish == "stop" and reading.of(Said):
            self._is_leaving = True
        elif reading.wish and self._grant(reading.of(Request)[0], place, expectation):
            return
        saved = self._session.unfinished(place.at)
        doubts = reading.of(Unsure) if saved and saved.asides < asides.FREE_ASIDES else []
        ahead = [answer for answer in reading.of(Answer) if answer.at]
        changes = [self._corrections.correct(c, reading.reader) for c in reading.of(Correct)]
        for answer in ahead:
            self._corrections.answer_ahead(answer, reading.reader)
        others = [*reading.of(Correct), *reading.of(Unsure), *ahead]
        own = [command for command in reading.commands if command not in others]
        if own or not (changes or doubts or ahead):
            await self._answer(place, Reading(reader=reading.reader, commands=[*own, *doubts]))
        if doubts and saved:
            saved.asides += 1
            language = self._session.language
            self._unsaid[place.at] = asides.offer(doubts[0], place, self._corrections, language)
        if any(changes):
            self._walk.restart()

    def _grant(self, request: Request, place: Place, expectation: Expectation) -> bool:
        """Act on a wish about the interview itself. False leaves the reply to the action."""
        session, wish = self._session, request.wish
        saved = session.unfinished(place.at)
        if expectation.reader and wish not in ("stop", "pause", "repeat"):
            return False
        if wish == "stop":
            self._techniques.stop()
        elif wish == "pause":
            session.say(say(session.language, "paused"))
            self._head.paused = True
        elif wish == "back" and self._techniques.in_watch:
            session.say(say(session.language, "cannot_go_back"))
        elif wish == "back":
            if self._corrections.go_back(place, request.at):
                self._walk.restart()
        elif wish != "repeat":
            is_remark = expectation.waiting_for != "acknowledgment" or request.quote.startswith("/")
            so_far = saved.asides if saved else 0
            response = asides.response(wish, place, expectation, so_far, session)
            if not (is_remark and response and saved):
                return False
            session.say(response, action_id=place.step.action_id)
            saved.asides += 1
        return True

    async def _answer(self, place: Place, reading: Reading) -> None:
        self._after(place, *await self._performer.execute(place, self._words, reading=reading))

    async def _carry_out(self, plan: dict[str, Any]) -> None:
        place, self._head.plan = self._waiting(), None
        outcome = await self._performer.carry_out(place, plan)
        self._after(place, *await self._performer.execute(place, outcome=outcome))

    def _waiting(self) -> Place:
        return self._program.place(self._session.frame.position, self._session.flags)

    def _after(self, place: Place, result: ActionResult, utterance: Utterance) -> None:
        if result.go_back_to:
            self._forwarded = self._words if result.forward is None else result.forward or None
        if result.completed or result.go_back_to:
            self._say(utterance)
        else:
            self._unsaid[place.at] = utterance  # a watch or a correction may still come first

    def _hear(self, words: str, place: Place) -> None:
        self._words, time = words, self._session.turn.time
        action_id = place.step.action_id
        self._session.record(Message(role="user", content=words, action_id=action_id, time=time))

    def _wait(self, place: Place, utterance: Utterance) -> None:
        if self._is_leaving:
            self._techniques.stop()
            return
        self._say(utterance)
        language, context = self._session.language, self._performer.context(place)
        choices = [
            each.shown(language) for each in choices_for(place.action.expects(context), language)
        ]
        self._head.checklist = place.action.checklist(context)
        self._head.choices = [label for label, _ in utterance.offer] or choices
        self._head.offer = [command for _, command in utterance.offer]

    def _say(self, utterance: Utterance) -> None:
        if utterance.content:
            self._session.say(utterance.content, **utterance.details)

    def _note_position(self, place: Place) -> None:
        self._head.action = place.step.action_id
        if place.technique is None:
            self._head.phase, self._head.topic = place.phase.phase_id, place.topic.topic_id

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Turns a failure inside the script into a failed session, and accounts for the LLM."""
        session, llm = self._session, self._llm
        self._head.paused = False
        try:
            yield
        except (ActionError, TemplateError) as error:
            if isinstance(error, ActionError) and error.message and error.message.content:
                self._say(error.message)
            else:
                session.say(say(session.language, "broken"))
            self._head.status, self._head.error = "failed", str(error)
            session.record(Notice(text=f"The session failed, because {error}."))
        if llm and llm.failure:
            if isinstance(llm.failure, ModelSetupError) and not self._techniques.fired:
                raise llm.failure
            text = (
                f"The model {llm.name} failed ({llm.failure}), so this turn went on with the "
                "built-in reader and the script's own wording."
            )
            session.record(Notice(text=text))
