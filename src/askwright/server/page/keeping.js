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

/** Waits for the commit: a request succeeds before that, and a reload would still undo it. */
async function withFiles(use) {
  try {
    database ??= openDatabase();
    const transaction = (await database).transaction("files", "readwrite");
    const request = use(transaction.objectStore("files"));
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    return request.result;
  } catch {
    return undefined;
  }
}

function openDatabase() {
  const opening = indexedDB.open("askwright");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  return new Promise((resolve, reject) => {
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
  });
}
