// @ts-check
// What a browser stores belongs to one address. So all of it is sent before the phone moves on.

import { Courier } from "../lib/courier.js";
import { Refused } from "../lib/requests.js";
import { sleep } from "../lib/time.js";
import { unsentPlaythroughs } from "../lib/unsent.js";
import { Outbox } from "../own/outbox.js";
import * as table from "../own/store.js";
import { unsentDeals } from "../pad/entries.js";
import * as store from "../pad/store.js";
import { Sync } from "../pad/sync.js";
import { DEFAULT_GAME } from "../pad/upgrading.js";

/** @import { Playthrough } from "../lib/playthroughs.js" */
/** @import { Entry } from "../pad/shapes.js" */

const PATIENCE_MS = 15000;

/** Sends the pad's queue, and stores the books for it to open with no network. */
export const syncPad = () => new Sync(DEFAULT_GAME, () => {}).run();

/** @param {Playthrough} stored */
async function sendMoves(stored) {
  /** @type {import("../lib/unsent.js").Change[]} */
  let waiting = [];
  const courier = new Courier(
    () => waiting,
    () => {},
  );
  try {
    const resumed = await courier.resume(/** @type {Playthrough} */ (await courier.fetch(stored)));
    let { state } = resumed;
    waiting = [...resumed.changes];
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      state = await courier.send(state, next);
    }
  } catch (error) {
    // The deal has been played on elsewhere, or is another account's.
    if (!(error instanceof Refused)) throw error;
  }
}

/** Resolves to how many deals still have something stored only here. */
export async function sendEverything() {
  const sending = Promise.allSettled([
    syncPad(),
    new Outbox().run(),
    ...unsentPlaythroughs().map(sendMoves),
  ]);
  await Promise.race([sending, sleep(PATIENCE_MS)]);
  /** @type {{entries: Entry[]}} */
  const { entries } = await store.read().catch(() => ({ entries: [] })); // it may be forbidden
  return unsentDeals(entries).length + unsentPlaythroughs().length + table.unsentDeals().length;
}
