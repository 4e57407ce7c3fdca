// @ts-check
// Starts deals. However often it is asked, and whatever answers are lost, a press buys one deal.

import { becomeGuest } from "../lib/guest.js";
import { newId } from "../lib/ids.js";
import { post, Refused, withFreshToken } from "../lib/requests.js";
import { deckOf, randomPractice } from "../own/practice.js";
import { dealWith } from "../own/store.js";
import { hasPracticeId, practiceId } from "./storage.js";

/** @import { OwnDealer } from "../own/dealer.js" */
/** @import { Practice, Setup, State } from "./shapes.js" */
/** @import { Table } from "./table.js" */
/** @typedef {{tell: (message: string) => void, namePractice: (practice: Practice) => void}} Screen */

const ALREADY_OPEN = "You already had a deal open, so here it is. Nothing more was charged.";

/**
 * Never resolves, so that nothing is drawn on a table that does not fit it.
 * @param {string} address
 * @returns {Promise<never>}
 */
function leaveFor(address) {
  location.assign(address);
  return new Promise(() => {});
}

export class Starter {
  /** The stakes or the company have changed since the page came, so it must not deal. */
  isOutdated = false;
  #setup;
  #table;
  #own;
  #screen;
  #hasBooks;
  #nextId = newId(); // kept until its deal is seen, so that a retry finds the same one
  #isDealing = false;

  /**
   * @param {Setup} setup
   * @param {Table} table
   * @param {OwnDealer | null} own
   * @param {Screen} screen
   */
  constructor(setup, table, own, screen) {
    this.#setup = setup;
    this.#table = table;
    this.#own = own;
    this.#screen = screen;
    this.#hasBooks = setup.player_id !== null;
  }

  /** Picks up what the page came with. It never buys a deal. */
  async resume() {
    const { state, practice, next_url } = this.#setup;
    if (practice) {
      const isBegun = this.#own?.practising(practice.rules, deckOf(practice));
      if (this.#hasBooks || isBegun) await this.#practise(practice);
      return;
    }
    const resumed = (await this.#ownToResume()) ?? state;
    // A daily deal or a challenge is dealt on the page before, and is first seen here.
    const cause = next_url && resumed?.revision === 0 ? "deal" : "resume";
    if (resumed) await this.#table.open(() => resumed, cause);
  }

  /** A guest's deal turns out to be this player's only once it has been sent. */
  resumeOwn() {
    const open = this.#setup.deals_here && !this.#isDealing && this.#own?.open();
    if (open) this.#table.open(() => open, "resume");
  }

  /** @param {string} rules */
  async deal(rules) {
    const { state, isPlaying } = this.#table;
    if (this.#isDealing || isPlaying) return;
    this.#isDealing = true;
    const { game, next_url, practice, deals_here } = this.#setup;
    if (next_url) await leaveFor(next_url);
    else if (state?.practice) await this.#practiseAnother(rules);
    else if (practice) await this.#practise({ ...practice, rules });
    else if (this.isOutdated) await leaveFor(`/play?game=${game}&changed=price_changed`);
    else if (deals_here && this.#own) await this.#dealHere(this.#own, rules);
    else await this.#table.open(() => this.#buy(rules), "deal");
    this.#isDealing = false;
  }

  /** The device may be ahead of the page, or have a deal that the server has yet to hear of. */
  async #ownToResume() {
    const [{ state, now, deals_here, address }, own] = [this.#setup, this.#own];
    if (!own || (state && !state.on_device)) return null;
    const served =
      state && (state.status === "playing" || dealWith(state.id)) ? own.take(state) : null;
    if (!deals_here || location.pathname !== address.split("?")[0]) return served;
    if (now) await own.forgetEnded(state?.id);
    const ended = dealWith(history.state?.ended);
    return own.open() ?? (ended ? own.show(ended) : served);
  }

  /**
   * @param {OwnDealer} own
   * @param {string} rules
   */
  async #dealHere(own, rules) {
    const paidFor = own.open();
    await this.#table.open(() => paidFor ?? own.deal(rules), "deal");
    if (paidFor) this.#screen.tell(ALREADY_OPEN);
  }

  /** @param {Practice} practice */
  async #practise(practice) {
    // One that the server dealt stays with it.
    const own = this.#setup.now && hasPracticeId(practice) ? null : this.#own;
    if (own) this.#screen.namePractice(practice);
    const deal = () =>
      own?.practise(practice.rules, deckOf(practice)) ??
      this.#create({ ...practice, id: practiceId(practice) });
    await this.#table.open(deal, "deal");
    // Coming to a finished deck afresh means wanting to play it again.
    const [arrival] = performance.getEntriesByType("navigation");
    const isReload = /** @type {PerformanceNavigationTiming} */ (arrival)?.type === "reload";
    if (!this.#table.isPlaying && !isReload) this.#table.restart();
  }

  /** @param {string} rules */
  async #practiseAnother(rules) {
    const { game, practice } = this.#setup;
    if (!this.#own || !practice) await leaveFor(`/practice?game=${game}&rules=${rules}&random=1`);
    await this.#practise(randomPractice(rules));
  }

  /** @param {string} rules */
  async #buy(rules) {
    const { game, player_id, sitting_id, buy_in_cents, rules_drawn } = this.#setup;
    const state = await this.#create({
      ...{ id: this.#nextId, game, player_id: player_id ?? undefined },
      ...{ expected_buy_in_cents: buy_in_cents, ...(sitting_id ? { sitting_id } : { rules }) },
    }).catch((error) => this.#insteadOf(error));
    this.#nextId = newId();
    return rules_drawn.includes(state.rules) ? state : leaveFor(`/play/${state.id}`);
  }

  /** @param {unknown} error that met a request to deal */
  async #insteadOf(error) {
    if (!(error instanceof Refused)) throw error;
    if (error.code === "price_changed" || error.code === "sitting_over") {
      return leaveFor(`/play?game=${this.#setup.game}&changed=${error.code}`);
    }
    if (error.code !== "deal_open") throw error;
    const open = await this.#create({ id: error.details.playthrough_id }); // a known id only fetches
    this.#screen.tell(ALREADY_OPEN);
    return open;
  }

  /** @param {object} body */
  #create(body) {
    return this.#table.server.deal(async () => {
      if (!this.#hasBooks) await withFreshToken(() => becomeGuest());
      this.#hasBooks = true;
      return withFreshToken(() => post("/playthroughs", body));
    });
  }
}
