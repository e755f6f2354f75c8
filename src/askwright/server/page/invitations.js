// Making a respondent's link, and what it first opens.

import { call, get, insist } from "./api.js";
import { button, fill, h } from "./dom.js";
import { attempt, dialogForm, openDialog } from "./notices.js";
import { language, languageFor, say, sayTime, wordings } from "./words.js";

export function welcomeScreen(script, show) {
  const begin = () => insist("POST", "sessions", { lang: languageFor(script) }).then(show);
  const about = script && [
    h("h1", {}, script.name[language]),
    h("p", {}, script.description[language]),
  ];
  const start = button("primary", attempt(begin), say("begin"));
  return { element: h("div.welcome", {}, about, start, h("small", {}, say("keep_link"))) };
}

export function inviteDialog(script, onInvited) {
  const label = h("input", { maxlength: 200, autocomplete: "off" });
  const options = script.languages.map((value) => h("option", { value }, wordings[value].name));
  const lang = h("select", {}, h("option", { value: "" }, say("their_choice")), options);
  const inputs = inputFields(script.inputs);
  const invite = async () => {
    const terms = { label: label.value, lang: lang.value || null, variables: inputs.values() };
    const { link } = await call("POST", "invitations", { script: script.id, ...terms });
    question.replaceWith(linkToCopy(link, () => dialog.close()));
    dialog.querySelector("input").select();
    await onInvited();
  };
  const fields = [
    h("p", {}, say("invite_detail")),
    h("label", {}, say("invite_label"), label),
    h("label", {}, say("language"), lang),
    inputs.fields,
  ];
  const question = dialogForm(fields, say("make_link"), invite);
  const dialog = openDialog(say("invite_title", { name: script.name[language] }), question);
}

/** A field for each of a script's inputs. */
export function inputFields(inputs) {
  const boxes = inputs.map(({ name, required }) => h("input", { name, required }));
  const filled = () => boxes.filter((box) => box.value).map((box) => [box.name, box.value]);
  return {
    fields: inputs.map((input, n) => h("label", {}, input.description || input.name, boxes[n])),
    values: () => Object.fromEntries(filled()),
  };
}

export function unusedInvitations(nameOf, signal) {
  const element = h("section");
  let shown;

  async function refresh() {
    const unused = (await get("invitations", signal)).filter((each) => !each.session_id);
    if (JSON.stringify(unused) === shown) return;
    shown = JSON.stringify(unused);
    element.hidden = !unused.length;
    const heading = h("div.heading", {}, h("h2", {}, say("invitations")));
    fill(element, heading, h("ul.rows", {}, unused.map(row)));
  }

  function row({ id, label, script, created }) {
    const title = [label, nameOf(script)].filter(Boolean).join(" · ");
    const revoke = attempt(() => call("DELETE", `invitations/${id}`).then(refresh));
    const what = h("div.what", {}, h("strong", {}, title), h("small", {}, sayTime(created)));
    return h("li", {}, what, button("plain", revoke, say("revoke")));
  }

  return { element, refresh };
}

function linkToCopy(link, close) {
  const box = h("input", { readonly: true, value: link });
  const copy = async () => {
    box.select();
    // Only a page on HTTPS or on localhost has a clipboard.
    await (navigator.clipboard?.writeText(link) ?? document.execCommand("copy"));
    fill(copyButton, say("copied"));
  };
  const copyButton = button("primary", copy, say("copy"));
  const buttons = h("div.buttons", {}, button("plain", close, say("close")), copyButton);
  return h("div.fields", {}, h("p", {}, say("link_once")), h("label", {}, say("link"), box), buttons);
}
