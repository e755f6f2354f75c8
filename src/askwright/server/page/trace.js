// For the operator: the variables, and how each turn went.

import { get } from "./api.js";
import { fill, h } from "./dom.js";
import { say, sayTime } from "./words.js";

export function tracePanel({ path, isOperator, signal }) {
  const values = h("pre");
  const usage = h("small");
  const turns = h("div");
  const variables = h("details", {}, h("summary", {}, h("strong", {}, say("variables"))), values);
  const element = h("div.panel.trace", {}, usage, variables, turns);
  let revision = 0;

  async function draw(view) {
    fill(values, JSON.stringify(view.variables, null, 2));
    fill(usage, view.usage.calls > 0 && say("usage", view.usage));
    for (const turn of await get(`${path}/trace?after=${revision}`, signal)) {
      if (turn.revision <= revision) continue;
      revision = turn.revision;
      turns.firstElementChild?.removeAttribute("open");
      turns.prepend(drawn(turn));
    }
  }

  return { name: "trace", element, count: () => Number(isOperator), draw };
}

function drawn({ revision, time, reply, lines }) {
  const title = h("strong", {}, say("turn", { number: revision }));
  const summary = h("summary", {}, title, h("span", {}, reply ?? ""), h("small", {}, sayTime(time)));
  return h("details", { open: true }, summary, h("pre", { lang: "en", tabindex: 0 }, lines.join("\n")));
}
