"""requirements-analysis.md."""

from collections.abc import Iterable, Sequence

from askwright.documents.diagrams import Chart, as_mermaid
from askwright.documents.markdown import grid, text
from askwright.language import table
from askwright.workflows.testdesign import LANGUAGE_FILES
from askwright.workflows.testdesign.clarify.charts import flow_charts, state_charts
from askwright.workflows.testdesign.clarify.messages import checks, lines, paragraphs, sources_of
from askwright.workflows.testdesign.clarify.readiness import Readiness, waved_through
from askwright.workflows.testdesign.clarify.wording import Wording
from askwright.workflows.testdesign.model import LEVELS, Analysis, Field, Limit, Question, Source

_MOST_CHARTS = 20


def write_report(analysis: Analysis, language: str, *, is_draft: bool = False) -> str:
    """The analysis as Markdown. `is_draft` says at the top that it was made unattended."""
    report = _Report(analysis, language)
    return paragraphs(*report.head(is_draft), *report.sections()) + "\n"


def charts_of(analysis: Analysis, language: str) -> list[Chart]:
    """Every chart that the report may hold."""
    return flow_charts(analysis) + state_charts(analysis, language)


class _Report:
    def __init__(self, analysis: Analysis, language: str) -> None:
        self._analysis, self._say = analysis, Wording(language)
        self._words = table(language, "analysis_report", LANGUAGE_FILES)

    def head(self, is_draft: bool) -> list[str]:
        analysis, words = self._analysis, self._words
        name = text(analysis.sut or analysis.title or self._say.series(analysis.materials))
        assumed = words["name_assumed"].format(name=name) if analysis.sut_source.assumed else ""
        notice = f"> {words['draft']} {assumed}".rstrip() if is_draft else ""
        return [f"# {words['title'].format(name=name)}", notice]

    def sections(self) -> list[str]:
        analysis, say = self._analysis, self._say
        checklist = checks(Readiness.of(analysis), say)
        ready = (f"- {'✓' if each.done else '✗'} {each.label}" for each in checklist)
        states = [*map(_drawn, state_charts(analysis, say.language)), self._transitions()]
        bodies = {
            "overview": self._overview(),
            "readiness": lines(*ready),
            "questions": self._questions(),
            "flows": self._flows(),
            "requirements": self._requirements(),
            "fields": self._fields(),
            "limits": self._limits(),
            "conditions": self._conditions(),
            "states": paragraphs(*states),
            "permissions": self._permissions(),
        }
        headings = self._words["headings"]
        return [f"## {headings[key]}\n\n{body}" for key, body in bodies.items() if body]

    def _overview(self) -> str:
        analysis, say, words = self._analysis, self._say, self._words
        models = {each.source.made_by for each in analysis.questions}
        models |= {each.source.made_by for each in analysis.requirements}
        facts = {
            say("system"): analysis.sut or words["unknown"],
            words["scope"]: say.series(analysis.scope or analysis.features) or say("all_material"),
            words["out_of_scope"]: say.series(analysis.out_of_scope),
            words["actors"]: say.series(analysis.actors),
            words["materials"]: say.series(analysis.materials),
            say("origin"): analysis.intake.origin,
            say("background"): analysis.intake.background,
            say("time_available"): analysis.intake.time_available,
            words["made_by"]: say.series([words["plain_checks"], *sorted(filter(None, models))]),
        }
        return lines(*(self._labelled(label, value) for label, value in facts.items()))

    def _questions(self) -> str:
        questions, parts = self._analysis.questions, []
        for level in LEVELS:
            if group := [each for each in questions if each.level == level]:
                parts += [f"### {self._words['headings'][level]}", *map(self._question, group)]
        if waved := [question.id for question in waved_through(self._analysis)]:
            parts.append(f"{self._say('waved_through')} {self._say.series(waved)}")
        return paragraphs(*parts) or self._words["no_questions"]

    def _question(self, question: Question) -> str:
        say, words = self._say, self._words
        status = say(question.status if question.in_scope else "out_of_scope")
        is_settled = question.status == "resolved"
        quotes = [say.quotation(each.quote, self._place(each)) for each in sources_of(question)]
        return lines(
            f"**{question.id}** ({status}) {text(question.text)}\n",
            *(self._labelled(words["raised_by"], quote) for quote in quotes),
            self._labelled(words["answer"], question.answer or words["settled"] * is_settled),
            "" if is_settled else self._labelled(words["untestable"], question.untestable),
            "" if is_settled else self._labelled(words["options"], " / ".join(question.options)),
        ).strip()

    def _flows(self) -> str:
        charts = flow_charts(self._analysis)
        rest = len(charts) - _MOST_CHARTS
        more = self._words["more_flows"].format(count=rest) if rest > 0 else ""
        return paragraphs(*map(_drawn, charts[:_MOST_CHARTS]), more) or self._words["no_flow"]

    def _requirements(self) -> str:
        outside = self._say("out_of_scope")
        rows = (
            (r.id, r.feature, r.text, self._place(r.source), "" if r.in_scope else outside)
            for r in self._analysis.requirements
        )
        return self._table("requirements", rows)

    def _fields(self) -> str:
        rows = (
            (f.name, self._words["types"][f.type], self._required(f), _rule(f), self._ref(f.source))
            for f in self._analysis.fields
        )
        return self._table("fields", rows)

    def _limits(self) -> str:
        roles = self._words["roles"]
        rows = (
            (x.subject, _range(x), roles[x.role], x.inside, x.outside, self._ref(x.source))
            for x in self._analysis.limits
        )
        return self._table("limits", rows)

    def _conditions(self) -> str:
        rows = (
            (self._words[c.joined].join(c.tests), c.outcome, c.otherwise, self._ref(c.source))
            for c in self._analysis.conditions
        )
        return self._table("conditions", rows)

    def _transitions(self) -> str:
        refused = self._words["forbidden"]
        rows = (
            (t.start, t.end, t.trigger, "" if t.allowed else refused, self._ref(t.source))
            for t in self._analysis.transitions
        )
        names = self._say.series([state.name for state in self._analysis.states])
        return paragraphs(text(names), self._table("transitions", rows))

    def _permissions(self) -> str:
        words, rows = self._words, []
        for each in self._analysis.permissions:
            verdict = "forbidden" if not each.allowed else "only" if each.exclusive else "allowed"
            role = each.role or words["everyone"]
            rows.append((role, each.action, words[verdict], self._ref(each.source)))
        return self._table("permissions", rows)

    def _required(self, field: Field) -> str:
        if field.required is None:
            return field.required_when
        return str(self._words["yes" if field.required else "no"])

    def _place(self, source: Source) -> str:
        material = source.material if len(self._analysis.materials) > 1 else ""
        return self._say.series([p for p in (material, source.place, *self._marks(source)) if p])

    def _ref(self, source: Source) -> str:
        ids = [id for id in (source.requirement, source.answer) if id]
        return self._say.series([*ids, *self._marks(source)]) if ids else self._place(source)

    def _marks(self, source: Source) -> list[str]:
        return [mark for mark in (source.made_by, self._words["assumed"] * source.assumed) if mark]

    def _labelled(self, label: str, value: str) -> str:
        return f"- {self._words['labelled'].format(label=label, value=text(value))}" * bool(value)

    def _table(self, name: str, given: Iterable[Sequence[str]]) -> str:
        return grid(self._words["columns"][name], list(given))


def _drawn(chart: Chart) -> str:
    return f"### {text(chart.title)}\n\n```mermaid\n{as_mermaid(chart)}\n```"


def _rule(field: Field) -> str:
    return "; ".join(filter(None, [" / ".join(field.options), field.format]))


def _range(limit: Limit) -> str:
    low, high = limit.low, limit.high
    edges = [
        f"{'≥' if low.inclusive else '>'} {low.value:f}" if low else "",
        f"{'≤' if high.inclusive else '<'} {high.value:f}" if high else "",
    ]
    return f"{', '.join(filter(None, edges))} {limit.unit}".strip()
