// The deal as the server has it, and the taps that are still on their way there.

import { Refused, Unanswered, get, post } from "../api.js";

const RETRY_MS = 1000;
const CONFLICT = 409;

const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

export class Deal {
  /** The server's answers about the present state, once they have come. */
  hint = null;
  review = null;
  isWarmingUp = false;
  problem = "";
  #queue = [];
  #changed;

  constructor(state, changed) {
    this.state = state;
    this.path = `/playthroughs/${state.id}`;
    this.#changed = changed;
  }

  get isOver() {
    return this.state.status !== "playing";
  }

  get isBusy() {
    return this.#queue.length > 0;
  }

  /** `[card id, face]` for the cards tapped that the server has yet to confirm. */
  get entering() {
    const faces = this.#queue.map(({ body }) => body.card);
    const sure = faces.includes(undefined) ? faces.slice(0, faces.indexOf(undefined)) : faces;
    return sure.slice(0, this.state.awaited.length).map((face, at) => [this.state.awaited[at], face]);
  }

  get awaited() {
    return this.state.awaited.slice(this.entering.length);
  }

  get unseen() {
    const taken = this.entering.map(([, face]) => face);
    return this.state.unseen.filter((face) => !taken.includes(face));
  }

  enter(card) {
    // Behind an undo there is no telling yet what is unseen, so the tap waits its turn.
    const isBehindUndo = this.#queue.some(({ action }) => action === "undo");
    if (isBehindUndo || (this.awaited.length && this.unseen.includes(card))) this.#add("cards", { card });
  }

  move(move) {
    if (!this.isBusy) this.#add("moves", { move });
  }

  undo() {
    if (this.isBusy || this.state.can_undo) this.#add("undo");
  }

  end() {
    this.#add("end");
  }

  /** Asks for advice or, when it is over, for par, until it comes or the deal moves on. */
  async consult() {
    const { state } = this;
    const isWanted = () => this.state === state && !this.isBusy;
    while (isWanted() && !state.awaited.length) {
      try {
        const answer = await (this.isOver
          ? get(`${this.path}/review`)
          : post(`${this.path}/hint`, { revision: state.revision }));
        if (!isWanted()) return;
        this.isWarmingUp = "message" in answer;
        if (!this.isWarmingUp) this[this.isOver ? "review" : "hint"] = answer;
        this.#tell(this.problem.endsWith("Trying again…") ? "" : this.problem);
        if (!this.isWarmingUp) return;
      } catch (error) {
        if (!isWanted()) return;
        if (!(error instanceof Unanswered)) return this.#giveUpConsulting(error);
        this.#tell(`${error.message} Trying again…`);
      }
      await pause();
    }
  }

  async #giveUpConsulting(error) {
    if (!(error instanceof Refused)) throw error;
    if (error.details.revision === undefined) return this.#tell(error.message);
    this.#adopt(await this.#insist(() => get(this.path)));
    this.#tell("");
    this.consult();
  }

  #add(action, body = {}) {
    this.#queue.push({ action, body });
    this.#tell("");
    if (this.#queue.length === 1) this.#drain();
  }

  async #drain() {
    while (this.isBusy) {
      try {
        this.#adopt(await this.#send(this.#queue[0]));
        this.#queue.shift();
        this.#tell("");
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        // The later taps were meant for a table that never came about.
        this.#adopt(await get(this.path).catch(() => this.state));
        this.#queue = [];
        const isStale = error.details.revision !== undefined;
        this.#tell(isStale ? "This deal changed on another screen. Here it is now." : error.message);
      }
    }
    this.consult();
  }

  /** The revision makes it safe to send again: if the first try did arrive, the next is refused. */
  async #send({ action, body }) {
    const { revision } = this.state;
    let tries = 0;
    try {
      return await this.#insist(() => {
        tries += 1;
        return post(`${this.path}/${action}`, { ...body, revision });
      });
    } catch (error) {
      const didArrive = tries > 1 && error.status === CONFLICT && error.details.revision === revision + 1;
      if (!didArrive) throw error;
      return this.#insist(() => get(this.path));
    }
  }

  async #insist(request) {
    for (;;) {
      try {
        return await request();
      } catch (error) {
        if (!(error instanceof Unanswered)) throw error;
        this.#tell(`${error.message} Your taps are kept. Trying again…`);
        await pause();
      }
    }
  }

  #adopt(state) {
    Object.assign(this, { state, hint: null, review: null, isWarmingUp: false });
  }

  #tell(problem) {
    this.problem = problem;
    this.#changed();
  }
}
