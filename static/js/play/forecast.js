// The table as it will be once the server has answered. It knows no rules: it only carries the
// server's last options forward, for as long as the moves in flight leave their piles alone.

import { HIDDEN } from "./geometry.js";

// Cells limit runs, places cover one another, and a discard takes cards that a move did not name.
// On such a table one move can change another, however far apart their piles are.
const ENTANGLING = ["cell", "place", "discard"];

export class Forecast {
  /** The last answer, with the cards of every added move shifted. */
  table;
  #state;
  #piles;
  #seen;
  #touched = new Set();
  #played = new Set(); // touched other than by a draw
  #drawCount = 0;

  /** `seen` maps the id of each card seen so far to its face. */
  constructor(layout, state, seen) {
    this.#piles = new Map(layout.piles.map((pile) => [pile.name, pile]));
    this.table = this.#state = state;
    this.#seen = seen;
  }

  /** The move that `choose` wants, unless the answers still to come could change it. */
  pick(choose) {
    const draw = this.#state.draws[this.#drawCount];
    const options = this.#state.options.filter(({ card }) => card !== null);
    if (draw) options.push({ ...draw, card: null });
    const option = choose(options, this.table, this.#touched);
    if (!option) return null;
    const holds = option.card === null ? this.#drawHolds(option) : this.#playHolds(option);
    return holds ? option : null;
  }

  /** Makes a move. A card not seen yet stays face down for now. */
  add({ card, shifts }) {
    for (const pile of shifts.flatMap(([id, to]) => [this.#pileOf(id), to])) {
      this.#touched.add(pile);
      if (card !== null) this.#played.add(pile);
    }
    if (card === null) this.#drawCount += 1;

    const moving = new Set(shifts.map(([id]) => id));
    const [piles, card_ids] = [{}, {}];
    for (const [pile, ids] of Object.entries(this.table.card_ids)) {
      card_ids[pile] = ids.filter((id) => !moving.has(id));
      piles[pile] = this.table.piles[pile].filter((_, index) => !moving.has(ids[index]));
    }
    for (const [id, pile] of shifts) {
      card_ids[pile].push(id);
      piles[pile].push(this.#role(pile) === "stock" ? HIDDEN : (this.#seen.get(id) ?? HIDDEN));
    }
    const isTurnOver = card === null && shifts.length > 0 && shifts.every(([, to]) => this.#role(to) === "stock");
    this.table = { ...this.table, pass: this.table.pass + isTurnOver, moves_made: this.table.moves_made + 1, piles, card_ids, options: null };
    return this.table;
  }

  isFromFoundation({ card }) {
    return card !== null && this.#role(this.#pileOf(card)) === "foundation";
  }

  #drawHolds({ shifts }) {
    // Cards dealt onto the columns may change them in ways that only their faces tell.
    const isDrawn = ([, to]) => ["stock", "waste"].includes(this.#role(to));
    if (!shifts.every(isDrawn)) return false;
    const isClear = (pile) => !this.#played.has(pile);
    return shifts.every(([id, to]) => isClear(this.#pileOf(id)) && (isClear(to) || this.#role(to) === "waste"));
  }

  #playHolds({ card, to, shifts }) {
    const piles = [to, ...shifts.flatMap(([id, landing]) => [this.#pileOf(id), landing])];
    if (piles.some((pile) => this.#touched.has(pile))) return false;
    if (this.#role(to) === "foundation") return true;
    if ([...this.#piles.values()].some(({ role }) => ENTANGLING.includes(role))) return false;
    // A space that takes any card is a last resort, and a better place may have opened.
    if (this.table.piles[to].length === 0 && !this.#piles.get(to).mark) return false;
    // A foundation that has just grown may have become the card's better place.
    const suit = this.#seen.get(card)?.[1];
    const mayTake = ({ role, mark }) => role === "foundation" && (mark === suit || !/^[CDHS]$/.test(mark));
    return ![...this.#touched].some((pile) => mayTake(this.#piles.get(pile)));
  }

  #role(pile) {
    return this.#piles.get(pile).role;
  }

  #pileOf(id) {
    return Object.keys(this.table.card_ids).find((pile) => this.table.card_ids[pile].includes(id));
  }
}
