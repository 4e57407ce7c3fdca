// Starts deals. However often it is asked, and whatever answers are lost, a press buys one deal.

import { Refused, newId, post, postForm } from "../api.js";
import { practiceId } from "./storage.js";

export class Dealer {
  #setup;
  #game;
  #screen;
  #hasBooks;
  #nextId = newId(); // kept until its deal is seen, so that a retry finds the same one
  #isDealing = false;

  constructor(setup, game, screen) {
    [this.#setup, this.#game, this.#screen] = [setup, game, screen];
    this.#hasBooks = setup.player_id !== null;
  }

  /** Picks up what the page came with. It never buys a deal. */
  async resume() {
    const { state, practice } = this.#setup;
    if (state) await this.#game.open(async () => state, "resume");
    else if (practice && this.#hasBooks) await this.#practise();
  }

  async deal(rules) {
    const { state, isPlaying } = this.#game;
    if (this.#isDealing || isPlaying) return;
    this.#isDealing = true;
    if (state?.practice) {
      location.assign(`/practice?${new URLSearchParams({ game: state.game, rules, random: 1 })}`);
    } else if (this.#setup.practice) {
      await this.#practise();
    } else {
      await this.#game.open(() => this.#buy(rules), "deal");
    }
    this.#isDealing = false;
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
    const { game, player_id } = this.#setup;
    let state;
    try {
      state = await this.#create({ id: this.#nextId, game, rules, player_id: player_id ?? undefined });
    } catch (error) {
      const open = error instanceof Refused && error.details.playthrough_id;
      if (!open) throw error;
      state = await this.#create({ id: open }); // a known id only fetches
      if (state.game !== game) location.assign(`/play/${open}`);
      this.#screen.tell("You already had a deal open, so here it is. Nothing more was charged.");
    }
    this.#nextId = newId();
    return state;
  }

  async #create(body) {
    if (!this.#hasBooks) {
      const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
      await postForm("/play/guest", { browser_tz: zone });
      this.#hasBooks = true;
    }
    return post("/playthroughs", body);
  }
}
