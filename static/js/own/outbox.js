// @ts-check
// Sends this device's deals and their moves, oldest first and practice last. Play never waits for it.

import { Courier } from "../lib/courier.js";
import { becomeGuest } from "../lib/guest.js";
import { isOutOfDate } from "../lib/playthroughs.js";
import { post, Refused, withFreshToken } from "../lib/requests.js";
import { unsentAgain } from "./playing.js";
import { adopt, confirm, dealWith, noteOvertaken, save, unsentDeals } from "./store.js";

/** @import { Trouble } from "../lib/courier.js" */
/** @import { Deal, Served } from "./store.js" */
/**
 * @typedef {object} Listener
 * @property {(trouble: Trouble) => void} [onTrouble] after each try, with null if it got through
 * @property {() => void} [onSent]
 * @property {(deal: Deal, error: Refused) => void} [onRefused] the next page tries it again
 */

export class Outbox {
  #listener;
  #courier;
  /** @type {Set<string>} */
  #refused = new Set();
  /** @type {Promise<void>} */
  #work = Promise.resolve();

  /** @param {Listener} [listener] */
  constructor(listener = {}) {
    this.#listener = listener;
    this.#courier = new Courier(
      () => [],
      (trouble) => listener.onTrouble?.(trouble),
      ["signed_out", "not_ours"], // one account's deal must not hold up another's
    );
  }

  /** Resolves once everything has been sent or refused. */
  run() {
    this.#work = this.#work.then(async () => {
      for (let deal = this.#next(); deal; deal = this.#next()) await this.#send(deal);
    });
    return this.#work;
  }

  #next() {
    const waiting = unsentDeals().filter(({ id }) => !this.#refused.has(id));
    return waiting.find(({ practice }) => !practice) ?? waiting.at(-1);
  }

  /** @param {Deal} deal */
  async #send(deal) {
    try {
      await (deal.booked ? this.#sendChange(deal, deal.booked.revision) : this.#book(deal));
      this.#listener.onSent?.();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // Practice is no one's, so it goes to whoever is signed in now.
      const isDisowned = deal.practice && deal.booked && [401, 404].includes(error.status);
      if (isDisowned) return save(unsentAgain(dealWith(deal.id) ?? deal));
      this.#refused.add(deal.id);
      this.#listener.onRefused?.(deal, error);
    }
  }

  /** @param {Deal} deal */
  async #book({ id, rules, deck, stakes, dealt_at, player_id, account_id, practice }) {
    const terms = {
      ...stakes,
      player_id: player_id ?? undefined,
      guest_id: account_id ?? undefined,
    };
    const body = {
      ...{ on_device: true, id, rules, deck, dealt_at: new Date(dealt_at).toISOString() },
      ...(practice ? { practice } : terms),
    };
    const answer = await this.#courier.ask(async () => {
      if (!player_id) await withFreshToken(() => becomeGuest());
      return withFreshToken(() => post("/playthroughs", body));
    });
    const [deal, served] = [dealWith(id), /** @type {Served} */ (answer)];
    // If the first answer was lost, another device may have played on. This one's moves then clash.
    if (deal && !deal.booked) confirm(deal, { ...served, revision: 0 });
  }

  /**
   * @param {Deal} deal
   * @param {number} revision
   */
  async #sendChange({ id, changes: [first, ...later], ...rest }, revision) {
    const change = { ...first, isTried: true };
    save({ id, ...rest, changes: [change, ...later] });
    const answer = await this.#courier.deliver({ id, revision }, change).catch((error) => {
      if (isOutOfDate(error)) return null;
      throw error;
    });
    const served = /** @type {Served} */ (answer ?? (await this.#courier.fetch({ id, revision })));
    const deal = dealWith(id);
    if (deal?.changes[0]?.requestId !== change.requestId) return; // another tab has seen to it
    if (answer) return confirm({ ...deal, changes: deal.changes.slice(1) }, served);
    adopt(served);
    noteOvertaken();
  }
}
