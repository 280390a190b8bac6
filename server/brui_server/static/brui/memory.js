// What a tab keeps across a reload. The conversation itself stays on the server.

export function tabMemory(name) {
  const prefix = `${import.meta.url}#${name}/`;
  // Storage throws where the user or a sandboxed frame forbids it. Values then last until the reload.
  const values = new Map();
  return {
    get(key) {
      try {
        return values.get(key) ?? sessionStorage.getItem(prefix + key);
      } catch {
        return null;
      }
    },
    set(key, value) {
      values.set(key, value);
      try {
        sessionStorage.setItem(prefix + key, value);
      } catch {}
    },
  };
}
