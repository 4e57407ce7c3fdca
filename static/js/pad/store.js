// What the phone keeps: the queue of unsent entries, and the last snapshot of the books.
// docs/developer/pad.md describes the format, which every later release must still send.

import { belongsTo } from "./entries.js";
import { FORMAT, upgradedEntry, upgradedSnapshot } from "./upgrading.js";

// Whatever version is there is opened, so that an old tab outlives an upgrade by a new one.
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("fiftytwo");
    request.onupgradeneeded = () => {
      request.result.createObjectStore("queue", { keyPath: "seq", autoIncrement: true });
      request.result.createObjectStore("state");
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Runs `work` on everything stored, in one transaction: tabs take turns at these. */
async function transact(mode, work) {
  // Safari drops a connection that is left open in the background.
  const database = await open();
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(["queue", "state"], mode, { durability: "strict" });
    const [queue, states] = ["queue", "state"].map((name) => transaction.objectStore(name));
    const [all, stored] = [queue.getAll(), states.get("table")];
    let result;
    stored.onsuccess = () => {
      const state = stored.result ?? { revision: 0, snapshots: {} };
      const entries = all.result.filter((entry) => entry.format <= FORMAT).map(upgradedEntry);
      for (const game in state.snapshots) state.snapshots[game] = upgradedSnapshot(state.snapshots[game]);
      for (const entry of entries) if (mode === "readwrite" && !all.result.includes(entry)) queue.put(entry);
      result = work({ entries, state, queue, save: () => states.put(state, "table") });
    };
    transaction.oncomplete = () => resolve(result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

const otherTabs = new BroadcastChannel("fiftytwo");
const listeners = [];
const tell = () => Promise.all(listeners.map((listener) => listener()));
otherTabs.onmessage = tell;

async function change(work) {
  const result = await transact("readwrite", work);
  otherTabs.postMessage("changed");
  await tell();
  return result;
}

export const onChange = (listener) => listeners.push(listener);

export const read = () => transact("readonly", ({ entries, state }) => ({ entries, ...state }));

export const add = (entry) =>
  change(({ queue }) => void queue.add({ format: FORMAT, status: "new", ...entry }));

/** Changes an entry that is still as `seen`, and says whether it was: another tab may be ahead. */
export const amend = (seen, changes) =>
  change(({ entries, queue }) => {
    const entry = entries.find(({ seq, status }) => seq === seen.seq && status === seen.status);
    if (entry) queue.put({ ...entry, ...changes });
    return Boolean(entry);
  });

export const discard = (entry) => change(({ queue }) => void queue.delete(entry.seq));

/**
 * Takes a snapshot (null: signed out) that was asked for when the store was as `before`.
 * It holds the entries sent by then, so they go. If it may or may not hold another entry, the
 * older snapshot stays: that is what keeps a deal whose answer was lost from counting twice.
 */
export const accept = (game, snapshot, before) =>
  change(({ entries, state, queue, save }) => {
    if (state.revision !== before.revision) return false;
    const held = new Set(before.entries.filter(({ status }) => status === "sent").map(({ seq }) => seq));
    const mine = entries.filter((entry) => entry.game === game && belongsTo(snapshot, entry));
    const inDoubt = mine.some(({ seq, status }) => ["tried", "sent"].includes(status) && !held.has(seq));
    if (state.account_id !== snapshot?.account_id) state.snapshots = {};
    if (inDoubt && state.snapshots[game]) return false;
    for (const { seq } of mine) if (held.has(seq)) queue.delete(seq);
    state.account_id = snapshot?.account_id;
    state.snapshots[game] = snapshot;
    state.revision += 1;
    save();
    return true;
  });

export const forgetSnapshots = () =>
  change(({ state, save }) => {
    Object.assign(state, { account_id: undefined, snapshots: {}, revision: state.revision + 1 });
    save();
  });

/** Only one tab may open guest books: a second guest's cookie would replace the first's. */
export const claimGuest = (forMs) =>
  transact("readwrite", ({ state, save }) => {
    if (forMs && Math.abs(Date.now() - (state.guest_claimed_at ?? 0)) < forMs) return false;
    state.guest_claimed_at = forMs ? Date.now() : 0;
    save();
    return true;
  });

export const releaseGuest = () => claimGuest(0);
