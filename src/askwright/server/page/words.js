// The page's wording, in the language that is chosen.

import { keep, kept } from "./keeping.js";

export const wordings = await (await fetch("page/words.json")).json();
export let language;

/** The user's own choice comes first, then the one suggested, then the browser's. */
export function settleLanguage(suggested) {
  const wanted = [kept("language"), suggested, ...navigator.languages.map((tag) => tag.slice(0, 2))];
  language = wanted.find((code) => code in wordings) ?? "en";
  document.documentElement.lang = language;
}

export function chooseLanguage(code) {
  keep("language", code);
}

export function say(key, values = {}) {
  return wordings[language][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function sayTime(time) {
  return new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

// The page's language, unless the script is not worded in it.
export function languageFor(script) {
  return !script || script.languages.includes(language) ? language : script.languages[0];
}
