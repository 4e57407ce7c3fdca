// This browser's choices and pass counts. Where storage is forbidden, they last as long as the page.

const unsaved = new Map();

export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(`fiftytwo.pad.${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`fiftytwo.pad.${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}
