// Files and folders that are chosen or dropped. Each becomes `{name, blob}`; in a folder, the name
// is the path from that folder on.

import { say } from "./words.js";

const MOST_BYTES = 25_000_000;
const MOST_FILES = 1000;
const LEFT_OUT = new Set([".git", "node_modules", "__pycache__", ".venv", ".DS_Store"]);

export function chosenFiles(input) {
  const files = [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);
  return files.filter(([name]) => !name.split("/").some((part) => LEFT_OUT.has(part)));
}

export async function droppedFiles(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const dropped = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const files = [];
  for (const [entry, file] of dropped) {
    if (entry?.isDirectory) await gather(entry, files);
    else files.push([file.name, file]);
  }
  return files;
}

/** The files so far with the new ones, which are copied so that they outlast a change on disk. */
export async function withFiles(files, added) {
  const names = new Set(added.map(([name]) => name));
  const all = files.filter(({ name }) => !names.has(name));
  const sizes = [...all.map(({ blob }) => blob.size), ...added.map(([, file]) => file.size)];
  if (sizes.length > MOST_FILES || sizes.reduce((sum, size) => sum + size, 0) > MOST_BYTES) {
    throw new Error(say("too_large"));
  }
  for (const [name, file] of added) {
    const content = await file.arrayBuffer().catch(() => {
      throw new Error(say("unreadable", { name }));
    });
    all.push({ name, blob: new Blob([content]) });
  }
  return all;
}

/** The names of the single files and of the folders, the latter with a closing slash. */
export function outermost(files) {
  return [...new Set(files.map(outerName))];
}

export function outerName({ name }) {
  return name.replace(/\/.*/s, "/");
}

async function gather(entry, files) {
  if (LEFT_OUT.has(entry.name) || files.length > MOST_FILES) return;
  if (entry.isFile) {
    files.push([entry.fullPath.slice(1), await new Promise(entry.file.bind(entry))]);
    return;
  }
  const reader = entry.createReader();
  const next = () => new Promise(reader.readEntries.bind(reader));
  for (let batch = await next(); batch.length; batch = await next()) {
    for (const child of batch) await gather(child, files);
  }
}
