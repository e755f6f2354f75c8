// The live document, and the downloads.

import { download, get } from "./api.js";
import { operatorOnly } from "./conversation.js";
import { button, fill, h, icon, iconButton } from "./dom.js";
import { attempt } from "./notices.js";
import { diff, IS_DIFF } from "./prose.js";
import { say } from "./words.js";

const READABLE = ["text/markdown", "text/plain", "text/csv", "application/json", "application/xml"];

export function documentPanel(session) {
  const choice = h("select", { "aria-label": say("document"), onchange: () => show() });
  const tools = h("div.tools");
  const page = h("article.page", { lang: session.language, tabindex: 0 });
  const element = h("div.panel.document", {}, h("div.toolbar", {}, choice, tools), page);
  let documents = [];
  let shown;
  let asked = 0;

  /** A new Markdown document takes the place of the one that is shown: it is this phase's. */
  function draw(view) {
    const known = new Set(documents.map((each) => each.name));
    documents = readable(view);
    const prose = documents.filter((each) => each.media_type === "text/markdown");
    const fresh = prose.filter((each) => !known.has(each.name)).at(-1);
    const wanted = fresh ?? documents.find((each) => each.name === choice.value) ?? documents[0];
    fill(choice, documents.map((each) => h("option", { value: each.name }, titleOf(each, documents))));
    choice.value = wanted.name;
    return show();
  }

  async function show() {
    const { name, audience } = documents.find((each) => each.name === choice.value);
    const save = button("plain", saver(session, name), icon("download"), say("download"));
    const turn = ++asked;
    fill(tools, audience === "operator" && operatorOnly(), save);
    const preview = await get(`${session.path}/previews/${encoded(name)}`, session.signal).catch(
      (error) => ({ content: [say("refused", { detail: error.message })] }),
    );
    if (turn !== asked) return;
    const top = name === shown ? page.scrollTop : 0;
    fill(page, preview.content.map(built), preview.is_cut && h("p.empty", {}, say("is_cut")));
    page.scrollTop = top;
    shown = name;
  }

  return { name: "document", element, count: (view) => readable(view).length, draw };
}

export function downloadsPanel(session) {
  const element = h("div.panel.downloads");

  function draw({ id, documents }) {
    const saveAll = attempt(() => download(`${session.path}/documents.zip`, `${id}.zip`));
    const all = button("primary", saveAll, icon("download"), say("download_all"));
    fill(element, all, h("ul.rows", {}, documents.map(row)));
  }

  function row({ name, title, audience }) {
    return h(
      "li",
      {},
      h("div.what", {}, h("strong", { lang: session.language }, title), h("small", {}, name)),
      audience === "operator" && operatorOnly(),
      iconButton("download", say("download_one", { name }), saver(session, name)),
    );
  }

  // A lone document that can be read has its own button.
  const count = (view) => (view.documents.length === 1 && readable(view).length ? 0 : view.documents.length);
  return { name: "downloads", element, count, draw };
}

function readable({ documents }) {
  return documents.filter((each) => READABLE.includes(each.media_type));
}

function titleOf({ name, title }, documents) {
  return documents.some((each) => each.title === title && each.name !== name) ? name : title;
}

function saver({ path }, name) {
  return attempt(() => download(`${path}/documents/${encoded(name)}`, name.split("/").pop()));
}

function encoded(name) {
  return name.split("/").map(encodeURIComponent).join("/");
}

function built(node) {
  if (typeof node === "string") return node;
  if (node.svg) return figure(node);
  if (node.tag === "pre" && IS_DIFF.test(node.children[0])) return diff(node.children[0]);
  // The page's own title is its only h1.
  const tag = node.tag.replace(/^h([1-5])$/, (_, level) => `h${Number(level) + 1}`);
  const element = h(tag, {}, node.children.map(built));
  return tag === "table" ? h("div.wide", { tabindex: 0 }, element) : element;
}

/** As an image, a drawing can run nothing and load nothing. */
function figure({ svg, children }) {
  const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  const onload = () => URL.revokeObjectURL(src);
  return h("figure", {}, h("img", { src, alt: children.join("; "), onload }));
}
