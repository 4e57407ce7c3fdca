// @ts-check
// Deals and referees a player's own Klondike on this device. The table asks it what it would ask
// the server, and gets the same answers at once.

import { newId } from "../lib/ids.js";
import { fetchPlaythrough } from "../lib/playthroughs.js";
import { Refused, Unanswered } from "../lib/requests.js";
import { sleep } from "../lib/time.js";
import { now } from "../pad/clock.js";
import { sweepSteps } from "../rules/view.js";
import { Outbox } from "./outbox.js";
import { changed, moneyOf, replay, stateOf } from "./playing.js";
import { shuffled } from "./shuffle.js";
import * as store from "./store.js";

/** @import { Playthrough } from "../lib/playthroughs.js" */
/** @import { Change } from "../lib/unsent.js" */
/** @import { Listener } from "./outbox.js" */
/** @import { Books, Deal, Served } from "./store.js" */

const HINT_PATIENCE_MS = 4000;

export class OwnDealer {
  #books;
  #outbox;
  #isCutOff = false;
  /** @type {Deal | null} the one on the table, in case another tab clears it from the store */
  #shown = null;

  /**
   * @param {Books} books as the page came with them
   * @param {Listener} listener
   */
  constructor(books, listener) {
    this.#books = books;
    store.keepBooks(books);
    this.#outbox = new Outbox({
      ...listener,
      onTrouble: (trouble) => {
        this.#isCutOff = trouble !== null;
        listener.onTrouble?.(trouble);
      },
    });
    void this.#outbox.run();
  }

  /** The stored books are fresher than the page's, unless another tab has changed player. */
  get #ownBooks() {
    const stored = store.books();
    if (stored && [null, stored.player_id].includes(this.#books.player_id)) this.#books = stored;
    return this.#books;
  }

  get money() {
    return moneyOf(this.#ownBooks, store.deals());
  }

  /** @param {{bankroll_cents: number}} served a deal of this player's that the server dealt */
  noteBankroll({ bankroll_cents }) {
    store.keepBooks({ ...this.#ownBooks, bankroll_cents });
  }

  /**
   * The player's unfinished deal, if this device has one.
   * @param {(deal: Deal) => boolean} [isWanted]
   */
  open(isWanted = () => true) {
    const players = [null, this.#ownBooks.player_id];
    const theirs = store.deals().filter(({ player_id }) => players.includes(player_id));
    const deal = theirs.findLast((each) => each.status === "playing" && isWanted(each));
    return deal && this.#show(deal);
  }

  /**
   * Stores the deal, and so owes its buy-in, before any card is shown.
   * @param {string} rules
   * @param {store.Stakes} stakes that the button named
   */
  deal(rules, stakes) {
    const { player_id, account_id } = this.#ownBooks;
    store.keepBooks({ ...this.#ownBooks, rules });
    return this.#keep({
      ...{ id: newId(), player_id, account_id, rules, stakes, deck: shuffled().join(" ") },
      ...{ dealt_at: now(), log: [], status: "playing", coached: false, seconds: null },
      ...{ net_cents: -stakes.buy_in_cents, turn: 0, booked: null, changes: [] },
    });
  }

  /**
   * Goes on from the server's state of a deal, unless this device is ahead of that.
   * @param {Served} served
   */
  take(served) {
    const kept = store.dealWith(served.id);
    const revision = kept && store.isSent(kept) ? kept.booked?.revision : undefined;
    if (!kept || (revision ?? Infinity) < served.revision) store.adopt(served);
    else if (revision === served.revision) store.confirm(kept, served);
    return this.fetch(served);
  }

  /** @param {{id: string}} state */
  fetch(state) {
    return this.#show(this.#find(state));
  }

  /**
   * Catches up with another tab and, if the server answers, with another device.
   * @param {Playthrough} state
   */
  async refresh(state) {
    const asking = store.isSent(this.#find(state)) ? fetchPlaythrough(state) : null;
    const answer = await asking?.catch(() => null);
    if (this.#shown?.id !== state.id) return null;
    return answer?.id ? this.take(/** @type {Served} */ (answer)) : this.fetch(state);
  }

  /**
   * @param {Playthrough} state
   * @param {Change} change
   */
  async send(state, change) {
    const deal = this.#find(state);
    if (deal.turn !== state.revision) throw new Refused(409, { code: "stale_revision" });
    return this.#keep(changed(deal, change));
  }

  /** @param {Playthrough} state */
  sweep(state) {
    return { steps: sweepSteps(replay(this.#find(state)).position) };
  }

  /**
   * The deal as the server knows it, once that has all its moves. A hint needs it.
   * @param {Playthrough} state
   * @returns {Promise<Playthrough>}
   */
  async sent(state) {
    if (!this.#isCutOff) await Promise.race([this.#outbox.run(), sleep(HINT_PATIENCE_MS)]);
    const { id, booked, changes } = this.#find(state);
    if (!booked || changes.length) throw new Unanswered("Some moves have yet to be sent.");
    return { id, revision: booked.revision };
  }

  /** @param {{id: string}} state */
  #find({ id }) {
    return /** @type {Deal} */ (store.dealWith(id) ?? this.#shown);
  }

  /** @param {Deal} deal */
  #keep(deal) {
    store.save(deal);
    setTimeout(() => this.#outbox.run()); // after the card has moved
    return this.#show(deal);
  }

  /** @param {Deal} deal */
  #show(deal) {
    this.#shown = deal;
    return { ...stateOf(deal), ...this.money };
  }
}
