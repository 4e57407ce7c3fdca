// The evening at the table: who is seated, and what each button does to the books.

import { newId } from "../lib/ids.js";
import { recall, remember } from "../lib/storage.js";
import { sleep } from "../lib/time.js";
import { booksAt, stamp } from "./books.js";
import { now, skew } from "../lib/clock.js";
import { belongsTo, unsentDeals } from "./entries.js";
import { expectPlayer, followCoachedDeals, isByTurns, passTurn, seated, sitAfterUndo, sitByHand } from "./seating.js";
import { borrowSeats, storedDeal } from "./snapshot.js";
import * as store from "./store.js";
import { Sync } from "./sync.js";
import { company, isPlaying } from "./turns.js";

const PATIENCE_MS = 2500;

/** Orders a deal's undos and restores, so that a late copy of an earlier one changes nothing. */
function nextNumber() {
  const number = Math.max(Math.round(now()), (recall("pad.number") ?? 0) + 1);
  remember("pad.number", number);
  return number;
}

export class Table {
  snapshot = null;
  entries = [];
  seats = [];
  /** Those going on, last played first. */
  sittings = [];

  constructor(game, onChange) {
    this.game = game;
    this.onChange = onChange;
    this.sync = new Sync(game.key, onChange);
  }

  /** `seatFirst` may choose the seat, before a deal booked by the coach moves it on. */
  async load(seatFirst) {
    const { entries, snapshots } = await store.read();
    this.entries = entries;
    this.snapshot = snapshots[this.game.key] ?? borrowSeats(this.game, snapshots);
    Object.assign(this, booksAt(now(), this.game, this.snapshot, entries));
    seatFirst?.(this.seats);
    followCoachedDeals(this.seats, this.game.key);
  }

  get seat() {
    return seated(this.seats);
  }

  /** The same player's seat, as the books stand now. */
  latest(seat) {
    return this.seats.find(({ id, isFirst }) => (seat.id ? id === seat.id : isFirst)) ?? seat;
  }

  get byTurns() {
    return isByTurns(this.seats);
  }

  sit(seat) {
    sitByHand(this.seats, seat.id, now());
    this.onChange();
  }

  /** The last deals, newest first. By turns they are the sitting's, whoever played them. */
  get recent() {
    const round = this.byTurns ? company(this.seats, this.seat) : [this.seat];
    const place = round.indexOf(this.seat);
    return [...round.slice(place), ...round.slice(0, place)]
      .reverse()
      .flatMap((seat) => seat.session.deals.map((deal, back) => ({ seat, deal, back })))
      .sort((a, b) => Date.parse(b.deal.at) - Date.parse(a.deal.at) || a.back - b.back);
  }

  /** The deal that Undo takes back. */
  get last() {
    return this.recent[0];
  }

  /** Entries that need a person: refused, or logged while signed out of this named account. */
  get toMend() {
    const named = this.snapshot && !this.snapshot.is_guest;
    const unsent = unsentDeals(this.entries);
    return this.entries.filter((entry) =>
      entry.player_id
        ? entry.status === "refused" && belongsTo(this.snapshot, entry)
        : named && unsent.includes(entry),
    );
  }

  /** The unsent deals of these books, and those that wait for another account. */
  get unsent() {
    const { toMend } = this;
    const deals = unsentDeals(this.entries).filter((entry) => !toMend.includes(entry));
    const others = deals.filter((entry) => entry.player_id && !belongsTo(this.snapshot, entry));
    return { here: deals.length - others.length, elsewhere: others.length };
  }

  async #queue(seat, entry) {
    const account_id = this.snapshot?.account_id ?? null;
    await store.add({ account_id, player_id: seat.id, game: this.game.key, skew_ms: skew(), ...entry });
    this.sync.run();
  }

  /** Resolves to the deal's id. */
  async log(seat, cards, won) {
    // In the very second that a session ended, the end sent twice would also end the next one.
    const ended = recall("pad.ended") ?? 0;
    const at = Math.abs(now() - ended) < 1000 ? ended + 1000 : now();
    const id = newId();
    await this.#queue(seat, { kind: "deal", id, cards, won, at: stamp(at) });
    passTurn(this.seats, seat.id, !isPlaying(seat));
    return id;
  }

  async undo({ seat, deal }) {
    const waiting = this.seat;
    await this.#queue(seat, { kind: "undo", id: deal.id, number: nextNumber(), at: stamp(now()) });
    if (!isPlaying(waiting)) expectPlayer(waiting.id);
    sitAfterUndo(seat.id);
    this.onChange();
  }

  async correct({ seat, deal }, cards, won) {
    // A deal that is refused, or has to be claimed, is sent again with no correction behind it.
    const waiting = this.entries.find(({ kind, id }) => kind === "deal" && id === deal.id);
    if (waiting) await store.amend(waiting, { cards, won });
    await this.#queue(seat, { kind: "correct", id: deal.id, cards, won, at: stamp(now()) });
  }

  async putBack({ seat, deal }) {
    const copy = { deal: storedDeal(deal), session_id: seat.session.id };
    await this.#queue(seat, { kind: "restore", id: deal.id, number: nextNumber(), at: stamp(now()), ...copy });
    passTurn(this.seats, seat.id, false);
  }

  /** Ends the seated player's session, or with `everyone` all the sittings going on. */
  async end(everyone) {
    const at = Math.max(now(), ...(everyone ? this.seats : [this.seat]).map(({ session }) => session.lastAt));
    remember("pad.ended", at);
    await this.#queue(this.seat, { kind: everyone ? "end-all" : "end", at: stamp(at) });
  }

  /** Gives the queue a moment to go out, and says whether it all did. */
  async flush() {
    await Promise.race([this.sync.run(), sleep(PATIENCE_MS)]);
    return this.sync.reachable && !this.isSending;
  }

  get isSending() {
    const isDue = (entry) => entry.status === "new" || entry.status === "tried";
    return this.entries.some((entry) => isDue(entry) && (!entry.player_id || belongsTo(this.snapshot, entry)));
  }
}
