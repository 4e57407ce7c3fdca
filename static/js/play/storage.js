// What this browser remembers. Where storage is forbidden, it lasts as long as the page.

import { newId } from "../lib/ids.js";
import * as storage from "../lib/storage.js";

const PRACTICE_KEPT = 30;

const read = (key) => storage.recall(key) ?? {};

/** The same practice deal gets the same id, which is how a reload resumes it. */
export function practiceId(practice) {
  const key = JSON.stringify(practice);
  const { [key]: id = newId(), ...others } = read("practice");
  storage.remember("practice", Object.fromEntries([...Object.entries(others), [key, id]].slice(-PRACTICE_KEPT)));
  return id;
}

export const hasPracticeId = (practice) => JSON.stringify(practice) in read("practice");

/** For a notice that is given only once. */
export const remembers = (notice) => Boolean(read("notices")[notice]);
export const remember = (notice) => storage.remember("notices", { ...read("notices"), [notice]: true });
