// Starts deals. However often it is asked, and whatever answers are lost, a press buys one deal.

import { becomeGuest } from "../lib/guest.js";
import { newId } from "../lib/ids.js";
import { post, withFreshToken } from "../lib/requests.js";
import { dealWith, forgetSent, unsentDeals } from "../own/store.js";
import { now as serverNow } from "../pad/clock.js";
import { practiceId } from "./storage.js";

const ALREADY_OPEN = "You already had a deal open, so here it is. Nothing more was charged.";

/** Never resolves, so that nothing is drawn on a table that does not fit it. */
function leaveFor(address) {
  location.assign(address);
  return new Promise(() => {});
}

export class Dealer {
  #setup;
  #game;
  #screen;
  #hasBooks;
  #nextId = newId(); // kept until its deal is seen, so that a retry finds the same one
  #isDealing = false;
  #openedAt = serverNow();

  constructor(setup, game, screen) {
    [this.#setup, this.#game, this.#screen] = [setup, game, screen];
    this.#hasBooks = setup.player_id !== null;
  }

  /** Picks up what the page came with. It never buys a deal. */
  async resume() {
    const { state, practice, next_url } = this.#setup;
    const own = this.#ownToResume();
    if (own) return this.#game.open(async () => own, "resume");
    // A daily deal or a challenge is dealt on the page before, and is seen here for the first time.
    if (state) await this.#game.open(async () => state, next_url && state.revision === 0 ? "deal" : "resume");
    else if (practice && this.#hasBooks) await this.#practise();
  }

  #ownToResume() {
    const [{ state, now, deals_here, address }, { own }] = [this.#setup, this.#game];
    if (!own || (state && !state.on_device)) return null;
    const isSettled = state?.status !== "playing" && !unsentDeals().some(({ id }) => id === state?.id);
    const served = state && !isSettled ? own.take(state) : null;
    if (location.pathname !== address.split("?")[0] || !deals_here) return served;
    // A page from the server comes with the deal to resume, unless that has yet to be sent.
    if (now) forgetSent(({ id, status }) => status === "playing" && id !== state?.id);
    const ended = dealWith(history.state?.unsent);
    return own.open() ?? (ended ? own.fetch(ended) : served);
  }

  /** A guest's deal turns out to be this player's only once it has been sent. */
  resumeOwn() {
    const open = this.#setup.deals_here && !this.#isDealing && this.#game.own.open();
    if (open) this.#game.open(async () => open, "resume");
  }

  async deal(rules) {
    const { state, isPlaying } = this.#game;
    if (this.#isDealing || isPlaying) return;
    this.#isDealing = true;
    if (this.#setup.next_url) {
      location.assign(this.#setup.next_url);
    } else if (state?.practice) {
      location.assign(`/practice?${new URLSearchParams({ game: state.game, rules, random: 1 })}`);
    } else if (this.#setup.practice) {
      await this.#practise();
    } else if (this.#setup.deals_here) {
      await this.#dealHere(rules);
    } else {
      await this.#game.open(() => this.#buy(rules), "deal");
    }
    this.#isDealing = false;
  }

  async #dealHere(rules) {
    const { own } = this.#game;
    const inAnotherTab = own.open(({ dealt_at }) => dealt_at > this.#openedAt);
    await this.#game.open(async () => inAnotherTab ?? own.deal(rules, this.#setup.books.stakes), "deal");
    if (inAnotherTab) this.#screen.tell(ALREADY_OPEN);
  }

  async #practise() {
    const { practice } = this.#setup;
    const body = { ...practice, id: practiceId(practice) };
    await this.#game.open(() => this.#create(body), "deal");
    // Coming to a finished deck afresh means wanting to play it again.
    const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
    if (!this.#game.isPlaying && !isReload) this.#game.restart();
  }

  async #buy(rules) {
    const { game, player_id, sitting_id, buy_in_cents } = this.#setup;
    const terms = { expected_buy_in_cents: buy_in_cents, ...(sitting_id ? { sitting_id } : { rules }) };
    let state;
    try {
      state = await this.#create({ id: this.#nextId, game, ...terms, player_id: player_id ?? undefined });
    } catch (error) {
      // The button named a price or a sitting that no longer holds.
      if (["price_changed", "sitting_over"].includes(error.code)) return leaveFor(`/play?${new URLSearchParams({ game, changed: error.code })}`);
      if (error.code !== "deal_open") throw error;
      state = await this.#create({ id: error.details.playthrough_id }); // a known id only fetches
      this.#screen.tell(ALREADY_OPEN);
    }
    this.#nextId = newId();
    return this.#setup.rules_drawn.includes(state.rules) ? state : leaveFor(`/play/${state.id}`);
  }

  #create(body) {
    return this.#game.courier.ask(async () => {
      if (!this.#hasBooks) await withFreshToken(() => becomeGuest());
      this.#hasBooks = true;
      return withFreshToken(() => post("/playthroughs", body));
    });
  }
}
