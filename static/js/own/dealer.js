// @ts-check
// Deals and referees a player's own Klondike on this device. The table asks it what it would ask
// the server, and gets the same answers at once.

import { now } from "../lib/clock.js";
import { newId } from "../lib/ids.js";
import { fetchPlaythrough } from "../lib/playthroughs.js";
import { Refused, Unanswered } from "../lib/requests.js";
import { sleep } from "../lib/time.js";
import { cardsOf, sweepSteps } from "../rules/view.js";
import { figuresOf, isTheirs } from "./books.js";
import { Outbox } from "./outbox.js";
import { changed, replay, stateOf } from "./playing.js";
import { shuffled } from "./shuffle.js";
import * as store from "./store.js";

/** @import { Playthrough } from "../lib/playthroughs.js" */
/** @import { Change } from "../lib/unsent.js" */
/** @import { Dealer, State, Step } from "../play/shapes.js" */
/** @import { Listener } from "./outbox.js" */
/** @import { Books, Deal, Served } from "./store.js" */

const LOOK_MS = 50;
const SEND_AFTER_MS = 250; // once the card has landed, so that sending never holds it up
const VEGAS = { buy_in_cents: 5200, per_card_cents: 500, win_payout_cents: null };

/** @implements {Dealer} */
export class OwnDealer {
  #books;
  #stakes;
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
    this.#stakes = books.stakes; // those that the button names, whatever another tab stores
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

  get figures() {
    return figuresOf(this.#ownBooks, store.deals());
  }

  /** @param {{bankroll_cents: number | null}} served a deal that the server dealt */
  noteBankroll({ bankroll_cents }) {
    if (bankroll_cents !== null) store.keepBooks({ ...this.#ownBooks, bankroll_cents });
  }

  /** The player's unfinished deal, if this device has one. */
  open() {
    const books = this.#ownBooks;
    const theirs = store.deals().filter((deal) => isTheirs(books, deal));
    const deal = theirs.findLast((each) => each.status === "playing");
    return deal && this.show(deal);
  }

  /**
   * Asks after the open deals that the server's page did not name. They may have ended elsewhere,
   * or have arrived just after that page was made.
   * @param {string} [named]
   */
  async forgetEnded(named) {
    const books = this.#ownBooks;
    const open = store.deals().filter((deal) => isTheirs(books, deal) && deal.status === "playing");
    for (const { id } of open.filter((deal) => store.isSent(deal) && deal.id !== named)) {
      const isOver = await fetchPlaythrough({ id, revision: 0 }).then(
        ({ status = "playing" }) => status !== "playing",
        (error) => error instanceof Refused && error.code === "not_found",
      );
      if (isOver) store.forgetSent((deal) => deal.id === id);
    }
  }

  /**
   * Stores the deal, and so owes its buy-in, before any card is shown.
   * @param {string} rules
   */
  deal(rules) {
    const { player_id, account_id } = this.#ownBooks;
    store.keepBooks({ ...this.#ownBooks, rules });
    const deal = newDeal(rules, shuffled().join(" "), this.#stakes);
    return this.#keep({ ...deal, player_id, account_id });
  }

  /**
   * @param {string} rules
   * @param {string} deck
   */
  practising(rules, deck) {
    return store
      .deals()
      .find((each) => each.practice && each.rules === rules && each.deck === deck);
  }

  /**
   * Goes on with this device's practice on those cards, or else begins it.
   * @param {string} rules
   * @param {string} deck
   */
  practise(rules, deck) {
    const begun = this.practising(rules, deck);
    return begun
      ? this.show(begun)
      : this.#keep({ ...newDeal(rules, deck, VEGAS), practice: true });
  }

  /**
   * Goes on from the server's state of a deal, unless this device is ahead of that.
   * @param {{id: string}} state
   */
  take(state) {
    const served = /** @type {Served} */ (state);
    const kept = store.dealWith(served.id);
    const revision = kept && store.isSent(kept) ? kept.booked?.revision : undefined;
    if (!kept || (revision ?? Infinity) < served.revision) store.adopt(served);
    else if (revision === served.revision) store.confirm(kept, served);
    return this.show(this.#find(served));
  }

  /** @param {State} state */
  async resume(state) {
    return { state, changes: [], isOvertaken: false };
  }

  /** @param {{id: string}} state */
  async fetch(state) {
    return this.show(this.#find(state));
  }

  /**
   * Whether the store now says anything else of a deal than the table does.
   * @param {ReturnType<OwnDealer["show"]>} state
   */
  hasNews(state) {
    const deal = this.#find(state);
    if (deal.turn !== state.revision) return true;
    if (deal.status !== "playing" && store.isSent(deal) === state.is_unsent) return true;
    const { bankroll_cents, session_totals } = deal.practice ? state : this.figures;
    const isSame = session_totals?.net_cents === state.session_totals?.net_cents;
    return !isSame || bankroll_cents !== state.bankroll_cents;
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
   * @param {State} state
   * @param {Step} step
   */
  preview(state, { move }) {
    const { rules, deck, log, turn } = this.#find(state);
    if (turn !== state.revision) return null; // another tab has moved
    return { ...state, ...cardsOf(replay({ rules, deck, log: [...log, move] }).position) };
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
  async sweep(state) {
    return /** @type {Step[]} */ (sweepSteps(replay(this.#find(state)).position));
  }

  /**
   * The deal as the server knows it, once that has all its moves. A hint needs it.
   * @param {Playthrough} state
   * @returns {Promise<Playthrough>}
   */
  async sent(state) {
    let isSending = true;
    this.#outbox.run().then(() => (isSending = false));
    while (isSending && !this.#isCutOff && !store.isSent(this.#find(state))) await sleep(LOOK_MS);
    const { id, booked, changes } = this.#find(state);
    if (!booked || changes.length) throw new Unanswered("Some moves have yet to be sent.");
    return { id, revision: booked.revision };
  }

  /**
   * Puts a deal on the table.
   * @param {Deal} deal
   */
  show(deal) {
    this.#shown = deal;
    return { ...stateOf(deal), ...(deal.practice ? {} : this.figures) };
  }

  /** @param {{id: string}} state */
  #find({ id }) {
    return /** @type {Deal} */ (store.dealWith(id) ?? this.#shown);
  }

  /** @param {Deal} deal */
  #keep(deal) {
    store.save(deal);
    setTimeout(() => this.#outbox.run(), SEND_AFTER_MS);
    return this.show(deal);
  }
}

/**
 * @param {string} rules
 * @param {string} deck
 * @param {store.Stakes} stakes
 * @returns {Deal}
 */
const newDeal = (rules, deck, stakes) => ({
  ...{ id: newId(), player_id: null, account_id: null, rules, stakes, deck },
  ...{ dealt_at: now(), log: [], status: "playing", coached: false, seconds: null },
  ...{ net_cents: -stakes.buy_in_cents, turn: 0, booked: null, changes: [] },
});
