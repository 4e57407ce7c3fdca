// Playing by keyboard or screen reader. Each pile is a button whose name lists its cards.

import { bestFrom, bestPlace, onlyMove, place, pressStock, targetsOf, widen } from "./intents.js";
import { cardName, counted, describeTops, stockRefusal } from "./words.js";

const distance = (a, b) => Math.hypot(a.box.x - b.box.x, a.box.y - b.box.y);
const nearest = (from, piles) => [...piles].sort((a, b) => distance(from, a) - distance(from, b))[0];

export class Keyboard {
  #board;
  #game;
  #screen;
  #pile; // the one that has the focus, or would get it
  #card = null; // an id, once the arrows have chosen one
  #held = null; // {pile, card}

  /** `commands` maps further keys to what they do. */
  constructor(board, game, screen, commands) {
    [this.#board, this.#game, this.#screen] = [board, game, screen];
    this.#point(board.pilesOf("stock")[0] ?? board.pilesOf("waste")[0] ?? [...board.piles.values()][0]);
    for (const pile of board.piles.values()) {
      pile.element.addEventListener("focus", () => this.#point(pile));
      // A screen reader presses a button with a click that no pointer made.
      pile.element.addEventListener("click", (event) => {
        if (event.detail !== 0 || event.pointerType) return;
        this.#point(pile);
        this.#pickOrPut();
      });
    }
    board.element.addEventListener("pointerdown", () => {
      board.element.classList.remove("is-keyed");
      this.#held = this.#card = null;
    });
    document.addEventListener("keydown", (event) => {
      board.element.classList.add("is-keyed");
      const action = this.#actionFor(event, commands);
      if (!action) return;
      event.preventDefault();
      // A key held down would run through the whole stock.
      if (!event.repeat || event.key.startsWith("Arrow")) action();
      this.show();
    });
  }

  focus() {
    this.#held = this.#card = null;
    this.#pile.element.focus({ preventScroll: true });
  }

  /** Rings what is held or chosen. Call it when the table changes. */
  show() {
    const board = this.#board;
    if (this.#pile.isVacant) this.#leaveVacantPlace();
    if (!board.element.classList.contains("is-keyed") && !this.#held) return;
    if (board.cards.get(this.#card)?.pile !== this.#pile.name) this.#card = null;
    if (!this.#game.isPlaying) this.#held = null;
    const held = this.#held ? this.#candidates(this.#held) : [];
    const chosen = held.at(-1) ?? this.#card;
    // A place's own focus ring would be hidden by the cards around it.
    const focused = this.#pile.role === "place" ? board.cardsIn(this.#pile.name).slice(-1).map(({ id }) => id) : [];
    board.highlight({
      chosen: [...focused, ...(chosen === null ? [] : board.run(chosen))],
      piles: held.length ? targetsOf(held, this.#game.state) : [],
    });
  }

  #actionFor(event, commands) {
    if (event.altKey || event.target.closest("dialog[open], input, select")) return null;
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? commands.u : null;
    if (Object.hasOwn(commands, key)) return commands[key];
    if (!this.#game.isPlaying) return null;
    if (/^\d$/.test(key)) return () => this.#goTo(this.#numbered()[(Number(key) || 10) - 1]);
    const anywhere = {
      d: () => this.#draw(),
      s: () => this.#goToNext("stock"),
      w: () => this.#goToNext("waste"),
      f: () => this.#goToNext("foundation"),
      c: () => this.#goToNext("cell"),
      e: () => this.#goToNext("reserve"),
      r: () => this.#screen.say(this.#pile.element.getAttribute("aria-label")),
      t: () => this.#screen.say(describeTops(this.#piles, this.#game.state)),
      arrowleft: () => this.#step(-1),
      arrowright: () => this.#step(1),
      arrowup: () => this.#climb(-1),
      arrowdown: () => this.#climb(1),
      escape: () => this.#putBack(),
    };
    const onPile = {
      enter: () => (this.#held ? this.#pickOrPut() : this.#send()),
      " ": () => this.#pickOrPut(),
    };
    return anywhere[key] ?? (event.target.matches(".pile") ? onPile[key] : null);
  }

  #point(pile) {
    if (pile === this.#pile) return;
    if (this.#pile) this.#pile.element.tabIndex = -1;
    pile.element.tabIndex = 0;
    this.#pile = pile;
    this.#card = null;
  }

  get #piles() {
    return [...this.#board.piles.values()].filter((pile) => !pile.isVacant);
  }

  /** What the number keys reach: the columns or, with none, the uncovered places from the left. */
  #numbered() {
    const columns = this.#board.pilesOf("column");
    if (columns.length) return columns;
    const places = this.#piles.filter(({ role }) => role === "place");
    const free = places.filter((pile) => !pile.isCovered);
    return free.length < places.length ? free.sort((a, b) => a.box.x - b.box.x) : free;
  }

  #leaveVacantPlace() {
    const hadFocus = document.activeElement === this.#pile.element;
    const next = nearest(this.#pile, this.#piles.filter((pile) => !pile.isCovered));
    this.#point(next);
    if (hadFocus) next.element.focus({ preventScroll: true });
  }

  #goTo(pile) {
    if (!pile) return;
    pile.element.focus();
    if (this.#held) this.#pickOrPut();
  }

  #goToNext(role) {
    const piles = this.#board.pilesOf(role);
    this.#goTo(piles[(piles.indexOf(this.#pile) + 1) % piles.length]);
  }

  /** Goes through the piles as they lie on the screen, then the columns or places in their order. */
  #step(by) {
    const isField = ({ role }) => role === "column" || role === "place";
    const aside = this.#piles.filter((pile) => !isField(pile));
    if (!this.#game.isForced) aside.sort((a, b) => a.box.x - b.box.x || a.box.y - b.box.y);
    const piles = [...aside, ...this.#piles.filter(isField)];
    piles.at((piles.indexOf(this.#pile) + by) % piles.length).element.focus();
  }

  /** Up or down a fan or, on a table of places, to the nearest pile that way. */
  #climb(by) {
    this.#pile.element.focus();
    if (this.#board.pilesOf("place").length) {
      const thatWay = this.#piles.filter(({ box }) => Math.sign(box.y - this.#pile.box.y) === by);
      return nearest(this.#pile, thatWay)?.element.focus();
    }
    const cards = this.#board.reachable(this.#pile.name);
    if (cards.length === 0 || this.#pile.role === "stock") return;
    const at = this.#card === null ? cards.length - 1 : cards.findIndex(({ id }) => id === this.#card);
    const card = cards[Math.max(0, Math.min(cards.length - 1, at + by))];
    this.#card = card.id;
    if (this.#held?.pile === this.#pile) this.#held.card = card.id;
    this.#screen.say(cardName(card.face));
  }

  #draw() {
    this.#held = null;
    const [stock] = this.#board.pilesOf("stock");
    if (this.#game.isForced) this.#attempt(onlyMove, () => "There is no move left.");
    else if (stock) this.#attempt(pressStock, () => stockRefusal(this.#board.layout, this.#game.state), stock);
  }

  #send() {
    if (this.#pile.role === "stock" || this.#game.isForced) return this.#draw();
    if (this.#pile.role === "foundation") return this.#screen.tell("To take a card down, pick it up with Space.");
    const intent = this.#card === null ? bestFrom(this.#pile.name) : bestPlace(this.#card);
    this.#attempt(intent, () => "That card has nowhere to go.");
  }

  #pickOrPut() {
    const [held, pile] = [this.#held, this.#pile];
    if (pile.role === "stock" || this.#game.isForced) {
      this.#draw();
    } else if (!held) {
      this.#held = { pile, card: this.#card };
      this.#screen.say(this.#describeHeld());
    } else if (held.pile === pile) {
      this.#putBack();
    } else {
      this.#held = null;
      const piles = widen(this.#board, held.pile, [pile.name]);
      const intent = (...known) => place(this.#candidates(held), piles)(...known);
      this.#attempt(intent, () => `That cannot go on ${pile.label}.`);
    }
    this.show();
  }

  #describeHeld() {
    const ids = this.#candidates(this.#held);
    if (ids.length === 0) return `${this.#held.pile.label} is empty.`;
    const names = this.#board.run(ids.at(-1)).map((id) => cardName(this.#board.cards.get(id).face));
    if (names.length === 1) return `Picked up ${names[0]}.`;
    const run = `Picked up ${counted(names.length)}, ${names[0]} to ${names.at(-1)}.`;
    return ids.length > 1 ? `${run} The part that fits will move.` : run;
  }

  #putBack() {
    if (this.#held) this.#screen.say("Put back.");
    this.#held = this.#card = null;
  }

  /** The chosen card, or else whichever of the pile's fits, so that a run needs no counting. */
  #candidates({ pile, card }) {
    return card === null ? this.#board.reachable(pile.name).map(({ id }) => id).reverse() : [card];
  }

  async #attempt(intent, refusal, pile = this.#pile) {
    const moved = await this.#board.acknowledge(pile, this.#game.play(intent));
    if (moved === false) this.#screen.tell(refusal());
  }
}
