// Lays out a message, which is plain text that a terminal could show: lists hang, indented lines
// recede, and a diff or a table gets letters of one width. Every word stays as it was written.

import { h, icon, spoken } from "./dom.js";
import { say } from "./words.js";

export const IS_DIFF = /^@@ /m;
const HAS_COLUMNS = /\S {3,}\S/;
const ITEM = /^\s*(?:(-)|\[([ x])\]|(\d{1,3}\.|[A-Z]{1,3}-?\d{1,4}(?= {2}))) +(.*)/;
const DIFF_LINES = { "+": ".added", "-": ".removed", "@": ".place" };

export function prose(text) {
  return text.split(/\n{2,}/).map((paragraph) => {
    const lines = paragraph.split("\n");
    if (IS_DIFF.test(paragraph)) return diff(paragraph);
    if (lines.length > 1 && HAS_COLUMNS.test(paragraph)) return h("pre", { tabindex: 0 }, paragraph);
    return h("div.paragraph", {}, lines.map(line));
  });
}

function line(text) {
  const [, dash, box, label, rest] = text.match(ITEM) ?? [];
  if (dash) return item("bullet", h("span", { "aria-hidden": "true" }, "•"), rest);
  if (label) return item("labelled", h("strong", {}, `${label} `), rest);
  if (box) {
    const isDone = box === "x";
    const mark = [icon(isDone ? "check" : "circle"), spoken(`${say(isDone ? "done" : "missing")}: `)];
    return item("checked", h("span", {}, mark), rest);
  }
  return text.startsWith("  ") ? h("p.aside", {}, text.trim()) : h("p", {}, text);
}

function item(kind, mark, text) {
  return h(`p.item.${kind}`, {}, mark, h("span", {}, text));
}

export function diff(text) {
  return h("pre.diff", {}, text.replace(/\n$/, "").split("\n").map(diffLine));
}

function diffLine(text) {
  const kind = /^(\+\+\+|---) /.test(text) ? ".place" : (DIFF_LINES[text[0]] ?? "");
  return h(`span${kind}`, {}, `${text}\n`);
}
