// The operator's first screen: the scripts, and the sessions so far.

import { call, get } from "./api.js";
import { button, fill, h, icon, iconButton } from "./dom.js";
import { inputFields, inviteDialog, unusedInvitations } from "./invitations.js";
import { forget } from "./keeping.js";
import { attempt, dialogForm, openDialog, report } from "./notices.js";
import { language, languageFor, say, sayTime } from "./words.js";

const PAGE = 30;
const REFRESH_MS = 10_000;

export async function startScreen(scripts, signal) {
  const scriptOf = (id) => scripts.find((script) => script.id === id);
  const nameOf = (id) => scriptOf(id)?.name[language] ?? id;
  const flagsOf = ({ script, flags }) => flags.map((id) => scriptOf(script)?.flags[id]?.[language] ?? id);
  const sessions = sessionList(nameOf, flagsOf, signal);
  const invitations = unusedInvitations(nameOf, signal);
  const refresh = () => Promise.all([sessions.refresh(), invitations.refresh()]);
  await refresh();
  // So that a session which is flagged meanwhile shows up by itself.
  const timer = setInterval(() => document.hidden || refresh().catch(report), REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  const cards = scripts.map((script) => scriptCard(script, invitations.refresh));
  const offers = [h("h1", {}, say("start_title")), h("ul.scripts", {}, cards)];
  return { element: h("div.start", {}, offers, sessions.element, invitations.element) };
}

function scriptCard(script, onInvited) {
  const start = async (terms) => {
    const view = await call("POST", "sessions", { script: script.id, lang: languageFor(script), ...terms });
    location.hash = `session=${view.id}`;
  };
  const begin = async (example) => {
    const inputs = inputFields(script.inputs.filter((input) => input.required));
    if (!inputs.fields.length) return start({ example });
    const submit = () => start({ example, variables: inputs.values() }).then(() => dialog.close());
    const dialog = openDialog(script.name[language], dialogForm(inputs.fields, say("start"), submit));
  };
  return h(
    "li.script",
    { "data-script": script.id },
    h("h2", {}, script.name[language]),
    h("p", {}, script.description[language]),
    h(
      "div.buttons",
      { role: "group", "aria-label": script.name[language] },
      button("primary", attempt(() => begin(false)), say("start")),
      script.has_example && button("plain", attempt(() => begin(true)), say("try_example")),
      button("quiet", () => inviteDialog(script, onInvited), say("invite")),
    ),
  );
}

function sessionList(nameOf, flagsOf, signal) {
  const filter = h("input", { type: "checkbox", onchange: () => refresh().catch(report) });
  const heading = h("h2", { tabindex: -1 }, say("sessions"));
  const body = h("div");
  let pages = 1;
  let shown;

  async function refresh() {
    const sessions = [];
    for (let page = 0; page < pages; page++) {
      const query = `limit=${PAGE}&offset=${page * PAGE}&flagged=${filter.checked}`;
      sessions.push(...(await get(`sessions?${query}`, signal)));
    }
    const state = JSON.stringify([sessions, pages, filter.checked]);
    if (state === shown) return; // which keeps the focus where it is
    shown = state;
    const none = h("p.empty", {}, say(filter.checked ? "no_flagged" : "no_sessions"));
    const hasMore = sessions.length === pages * PAGE;
    const more = hasMore && button("plain.more", attempt(showMore), say("more"));
    fill(body, sessions.length ? h("ul.rows", {}, sessions.map(row)) : none, more);
  }

  async function showMore() {
    pages += 1;
    await refresh();
    body.querySelectorAll("a")[(pages - 1) * PAGE]?.focus();
  }

  function row(session) {
    const { id, flags, status } = session;
    const title = [session.label, nameOf(session.script)].filter(Boolean).join(" · ");
    const flag = [icon("flag"), say("flagged", { flags: flagsOf(session).join(", ") })];
    const verb = say(status === "waiting" || status === "failed" ? "resume" : "open");
    return h(
      flags.length ? "li.flagged" : "li",
      {},
      h("div.what", {}, h("strong", {}, title), h("small", {}, `${sayTime(session.updated)} · ${id}`)),
      flags.length > 0 && h("span.badge.high", {}, flag),
      h(`span.badge.${status}`, {}, say(status)),
      h("a.plain", { href: `#session=${id}`, "aria-label": `${verb}: ${title}, ${id}` }, verb),
      iconButton("trash", `${say("delete")}: ${title}, ${id}`, () => confirmDelete(id)),
    );
  }

  function confirmDelete(id) {
    const remove = async () => {
      await call("DELETE", `sessions/${id}`);
      await forget(`session ${id} `);
      dialog.close();
      await refresh();
      heading.focus();
    };
    const question = dialogForm(h("p", {}, say("delete_detail")), say("delete"), remove, "danger");
    const dialog = openDialog(say("delete_title"), question);
  }

  const head = h("div.heading", {}, heading, h("label.tick", {}, filter, say("flagged_only")));
  return { element: h("section", {}, head, body), refresh };
}
