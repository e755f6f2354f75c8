// What this browser keeps across a reload. Where it allows no storage, the page works without.

const PREFIX = `askwright ${location.pathname} `;

export function kept(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** An empty value removes the key. */
export function keep(key, value) {
  try {
    if (value) localStorage.setItem(PREFIX + key, JSON.stringify(value));
    else localStorage.removeItem(PREFIX + key);
  } catch {
    // The storage is full or switched off.
  }
}

export async function keptFiles(key) {
  return (await withFiles((store) => store.get(PREFIX + key))) ?? [];
}

export function keepFiles(key, files) {
  const name = PREFIX + key;
  return withFiles((store) => (files.length ? store.put(files, name) : store.delete(name)));
}

/** Removes all that is kept under keys that start like this. */
export function forget(start) {
  const first = PREFIX + start;
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(first)) localStorage.removeItem(key);
    }
  } catch {
    // Nothing can have been kept.
  }
  return withFiles((store) => store.delete(IDBKeyRange.bound(first, `${first}\uffff`)));
}

let database;

async function withFiles(use) {
  try {
    database ??= openDatabase();
    return await outcome(use((await database).transaction("files", "readwrite").objectStore("files")));
  } catch {
    return undefined;
  }
}

function openDatabase() {
  const opening = indexedDB.open("askwright");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  return outcome(opening);
}

function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
