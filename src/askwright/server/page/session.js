// One session. It shows any View, and knows no workflow.

import { call, follow, get } from "./api.js";
import { cardsPanel } from "./cards.js";
import { composer } from "./composer.js";
import { conversation } from "./conversation.js";
import { documentPanel, downloadsPanel } from "./documents.js";
import { fill, h } from "./dom.js";
import { forget } from "./keeping.js";
import { report, warn } from "./notices.js";
import { Outbox } from "./outbox.js";
import { progress } from "./progress.js";
import { tabs } from "./tabs.js";
import { tracePanel } from "./trace.js";
import { language, say, settleLanguage } from "./words.js";

export async function sessionScreen(id, { isOperator, scripts, show, signal }) {
  const path = `sessions/${id}`;
  let view = await get(path, signal);
  if (!isOperator) settleLanguage(view.language);
  const session = { path, key: `session ${id}`, language: view.language, isOperator, signal };
  Object.assign(session, { send, resume });

  const outbox = new Outbox(session);
  const talk = conversation(session, (label) => send(label) && writing.focus());
  const writing = await composer(session);
  const head = h("div.progress");
  const column = h("div.chat", {}, talk.element, writing.element);
  const chat = { name: "conversation", element: column, draw: talk.reveal };
  const panels = [cardsPanel, documentPanel, downloadsPanel, tracePanel].map((make) => make(session));
  const layout = tabs(chat, panels, signal);
  const element = h("div.session", {}, head, layout.element);
  writing.takeDropsOn(element);
  let drawing = draw(view);
  await drawing;

  async function draw(next) {
    await talk.catchUp(next.revision);
    view = next;
    fill(head, progress(view));
    talk.offer(view);
    writing.update(view);
    layout.update(view);
    talk.reveal();
  }

  /** Views are drawn one at a time, and never an older after a newer. */
  function advance(next) {
    drawing = drawing.then(() => next.revision > view.revision && draw(next)).catch(report);
    return drawing;
  }

  async function refresh() {
    await advance(await get(path, signal));
  }

  async function resume() {
    await advance(await call("POST", `${path}/resume`));
    writing.focus();
  }

  /** False if an earlier reply is still on its way. A refused one goes back into the box. */
  function send(text, files = []) {
    if (outbox.reply) return false;
    outbox.put({ text, files, revision: view.revision });
    deliver();
    return true;
  }

  async function deliver() {
    const { reply } = outbox;
    warn();
    element.classList.add("busy");
    talk.showPending(reply.revision === view.revision ? reply : null);
    try {
      await advance(await outbox.deliver());
    } catch (error) {
      if (signal.aborted) return;
      writing.restore(reply);
      if (error.status === 409) warn(say("moved_on"));
      else report(error);
    }
    outbox.clear();
    element.classList.remove("busy");
    talk.showPending(null);
    await refresh().catch(report);
  }

  async function closed(error) {
    if (error?.status !== 401) await forget(`${session.key} `);
    await show();
    if (error?.status !== 401) warn(say("is_deleted"));
  }

  const handlers = {
    turn: ({ revision }) => revision > view.revision && !outbox.reply && refresh().catch(report),
    headway: (headway) => outbox.reply && talk.showHeadway(headway),
    deleted: () => closed(),
    closed,
  };
  const isUnsent = await outbox.recover(writing.restore);
  const onShown = () => {
    talk.reveal();
    writing.focus();
    follow(`${path}/events`, handlers, signal);
    if (isUnsent) deliver();
  };
  const title = scripts.find((script) => script.id === view.script)?.name[language] ?? view.script;
  return { element, title, onShown };
}
