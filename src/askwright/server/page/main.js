// Chooses the screen by the address's fragment, which a browser never sends to a server.

import { get, useToken } from "./api.js";
import { button, fill, form, h } from "./dom.js";
import { welcomeScreen } from "./invitations.js";
import { forget, keep, kept } from "./keeping.js";
import { report, warn } from "./notices.js";
import { sessionScreen } from "./session.js";
import { startScreen } from "./start.js";
import { chooseLanguage, language, say, settleLanguage, wordings } from "./words.js";

let leaving = new AbortController();
let operatorToken = kept("token");

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const place = new URLSearchParams(location.hash.slice(1));
  if (place.has("token")) {
    signIn(place.get("token"));
    history.replaceState(null, "", location.pathname);
  }
  settleLanguage();
  warn();
  useToken(place.get("invitation") ?? operatorToken);
  try {
    const me = await get("me", signal);
    present(await screenFor(me, place.get("session"), signal), me, signal);
  } catch (error) {
    if (error.status === 401) present(lockedScreen(place.has("invitation")), {}, signal);
    else if (error.status === 404 && place.has("session")) location.replace("#");
    else report(error);
  }
}

async function screenFor(me, sessionId, signal) {
  if (me.audience === "operator") {
    const scripts = await get("scripts", signal);
    if (!sessionId) return startScreen(scripts, signal);
    return sessionScreen(encodeURIComponent(sessionId), { isOperator: true, scripts, show, signal });
  }
  settleLanguage(me.language);
  if (!me.session_id) return welcomeScreen(me.script, show);
  const scripts = me.script ? [me.script] : [];
  return sessionScreen(me.session_id, { isOperator: false, scripts, show, signal });
}

/** A screen is an element, with a title for the bar and something to do once it is shown. */
function present({ element, title, onShown }, me, signal) {
  if (signal.aborted) return;
  const isOperator = me.audience === "operator";
  const brand = [h("img", { src: "page/icon.svg", alt: "" }), h("span", {}, "Askwright")];
  const home = { href: "#", title: say("all_sessions"), "aria-label": `Askwright: ${say("all_sessions")}` };
  document.title = title ? `${title} · Askwright` : "Askwright";
  fill(
    document.getElementById("bar"),
    isOperator ? h("a.brand", home, brand) : h("span.brand", {}, brand),
    title && h("h1", {}, title),
    h("div.settings", {}, languageButtons(), isOperator && !title && signOutButton()),
  );
  fill(document.getElementById("main"), element);
  onShown?.();
}

function languageButtons() {
  const others = Object.keys(wordings).filter((code) => code !== language);
  return others.map((code) => {
    const onclick = () => {
      chooseLanguage(code);
      show();
    };
    return h("button.quiet", { type: "button", lang: code, onclick }, wordings[code].name);
  });
}

function signOutButton() {
  const signOut = async () => {
    await forget("session ");
    signIn(null);
    show();
  };
  return button("quiet", signOut, say("sign_out"));
}

function signIn(token) {
  keep("token", (operatorToken = token));
}

function lockedScreen(isInvited) {
  const token = h("input", { type: "password", required: true, autocomplete: "current-password" });
  const submit = () => {
    signIn(token.value.trim());
    show();
  };
  const fields = [h("label", {}, say("token"), token), h("button.primary", {}, say("sign_in"))];
  const words = [h("h1", {}, say("needs_link")), h("p", {}, say("needs_link_detail"))];
  return { element: h("div.welcome", {}, words, !isInvited && form("fields", submit, fields)) };
}

addEventListener("hashchange", show);
show();
