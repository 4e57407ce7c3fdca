// @ts-check
// The dealer for every deal that the server referees.

import { Courier } from "../lib/courier.js";
import { fetchPlaythrough } from "../lib/playthroughs.js";
import { get } from "../lib/requests.js";
import { keepUnsent } from "../lib/unsent.js";

/** @import { Trouble } from "../lib/courier.js" */
/** @import { Answer } from "../lib/requests.js" */
/** @import { Change } from "../lib/unsent.js" */
/** @import { Dealer, Resumed, State, Step } from "./shapes.js" */

const PATIENCE_MS = 1000;

/** @implements {Dealer} */
export class ServerDealer {
  #courier;
  #onWaiting;

  /**
   * @param {() => Change[]} later the changes that are shown, and wait behind the one being sent
   * @param {(trouble: Trouble) => void} onTrouble
   * @param {(isSlow: boolean) => void} onWaiting
   */
  constructor(later, onTrouble, onWaiting) {
    this.#courier = new Courier(later, onTrouble);
    this.#onWaiting = onWaiting;
  }

  /** @param {() => Promise<Answer>} request that deals, and is safe to repeat */
  deal(request) {
    return /** @type {Promise<State>} */ (this.#awaited(this.#courier.ask(request)));
  }

  /** @param {State} state */
  resume(state) {
    return /** @type {Promise<Resumed>} */ (this.#awaited(this.#courier.resume(state)));
  }

  /**
   * @param {State} state
   * @param {Change} change
   */
  send(state, change) {
    return /** @type {Promise<State>} */ (this.#awaited(this.#courier.send(state, change)));
  }

  /** @param {State} state */
  async sweep({ id }) {
    const { steps } = await this.#awaited(
      this.#courier.ask(() => get(`/playthroughs/${id}/sweep`)),
    );
    return /** @type {Step[]} */ (steps);
  }

  /** @param {State} state */
  async fetch(state) {
    keepUnsent(state, []); // they were meant for a table that did not come about
    return /** @type {State} */ (await this.#awaited(this.#courier.fetch(state)));
  }

  /** @param {State} state */
  async refresh(state) {
    const answer = await fetchPlaythrough(state).catch(() => null);
    return answer?.id ? /** @type {State} */ (answer) : null;
  }

  /** @param {State} state */
  async sent(state) {
    return state;
  }

  /** Stores what is shown and unanswered, so that it outlives the page. */
  keep() {
    this.#courier.keep();
  }

  /**
   * @template Result
   * @param {Promise<Result>} request
   */
  #awaited(request) {
    const timer = setTimeout(() => this.#onWaiting(true), PATIENCE_MS);
    return request.finally(() => {
      clearTimeout(timer);
      this.#onWaiting(false);
    });
  }
}
