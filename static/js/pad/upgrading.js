// @ts-check
// Brings what the first release stored on a phone up to today's format, which is all that the other
// scripts know.

import { pricesLike } from "./placing.js";

/** @import { Entry, Snapshot, StoredSeat } from "./shapes.js" */

export const FORMAT = 3; // format 2, and corrections
export const DEFAULT_GAME = "klondike";

/**
 * The pad that wrote format 1 showed each player their own last terms, so its deals keep them.
 * @param {Omit<Entry, "game"> & {game?: string}} entry
 */
export function upgradedEntry(entry) {
  if (entry.format !== 1) return entry;
  const missing = { deal: { own_terms: true }, undo: { number: Date.parse(entry.at) } };
  const added = entry.kind === "deal" || entry.kind === "undo" ? missing[entry.kind] : {};
  return { game: DEFAULT_GAME, ...entry, ...added, format: FORMAT };
}

/**
 * The first release had no sittings, so its sessions at the same prices are taken for one.
 * @param {(Omit<Snapshot, "sittings"> & Partial<Snapshot>) | null} snapshot
 */
export function upgradedSnapshot(snapshot) {
  if (!snapshot || snapshot.sittings) return snapshot;
  const playing = snapshot.seats.filter(({ session }) => session);
  /** @param {StoredSeat} seat */
  const upgraded = (seat) => {
    const sitting_id = playing.find((other) => pricesLike(other, seat))?.session?.id;
    const session = seat.session && { ...seat.session, sitting_id };
    return { ...seat, session, opens_on: { rules: seat.rules, stakes: seat.stakes } };
  };
  return { ...snapshot, seats: snapshot.seats.map(upgraded), sittings: [] };
}
