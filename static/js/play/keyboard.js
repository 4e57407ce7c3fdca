// Playing by keyboard or screen reader. Each pile is a button whose name lists its cards.

import { bestFrom, bestPlace, place, pressStock, targetsOf, widen } from "./intents.js";
import { cardName, counted, describeTops } from "./words.js";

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
    this.#point([...board.piles.values()][0]);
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
    if (!board.element.classList.contains("is-keyed") && !this.#held) return;
    if (board.cards.get(this.#card)?.pile !== this.#pile.name) this.#card = null;
    if (!this.#game.isPlaying) this.#held = null;
    const held = this.#held ? this.#candidates(this.#held) : [];
    const chosen = held.at(-1) ?? this.#card;
    board.highlight({
      chosen: chosen === null ? [] : board.run(chosen),
      piles: held.length ? targetsOf(held, this.#game.state) : [],
    });
  }

  #actionFor(event, commands) {
    if (event.altKey || event.target.closest("dialog[open], input, select")) return null;
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? commands.u : null;
    if (Object.hasOwn(commands, key)) return commands[key];
    if (!this.#game.isPlaying) return null;
    if (/^\d$/.test(key)) return () => this.#goTo(this.#board.pilesOf("column").at(key - 1), key);
    const anywhere = {
      d: () => this.#draw(),
      s: () => this.#goToNext("stock"),
      w: () => this.#goToNext("waste"),
      f: () => this.#goToNext("foundation"),
      c: () => this.#goToNext("cell"),
      r: () => this.#screen.say(this.#pile.element.getAttribute("aria-label")),
      t: () => this.#screen.say(describeTops(this.#board.layout, this.#game.state)),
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

  #goTo(pile, key) {
    if (!pile || (key === "0" && this.#board.pilesOf("column").length < 10)) return;
    pile.element.focus();
    if (this.#held) this.#pickOrPut();
  }

  #goToNext(role) {
    const piles = this.#board.pilesOf(role);
    this.#goTo(piles[(piles.indexOf(this.#pile) + 1) % piles.length]);
  }

  /** Goes through the piles in the order that they lie on the screen, columns last. */
  #step(by) {
    const isColumn = (pile) => Number(pile.role === "column");
    const piles = [...this.#board.piles.values()].sort(
      (a, b) => isColumn(a) - isColumn(b) || a.box.x - b.box.x || a.box.y - b.box.y,
    );
    piles.at((piles.indexOf(this.#pile) + by) % piles.length).element.focus();
  }

  #climb(by) {
    this.#pile.element.focus();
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
    this.#attempt(pressStock, "The stock is spent.", this.#board.pilesOf("stock")[0]);
  }

  #send() {
    if (this.#pile.role === "stock") return this.#draw();
    if (this.#pile.role === "foundation") return this.#screen.tell("To take a card down, pick it up with Space.");
    const intent = this.#card === null ? bestFrom(this.#pile.name) : bestPlace(this.#card);
    this.#attempt(intent, "That card has nowhere to go.");
  }

  #pickOrPut() {
    const [held, pile] = [this.#held, this.#pile];
    if (pile.role === "stock") {
      this.#draw();
    } else if (!held) {
      this.#held = { pile, card: this.#card };
      this.#screen.say(this.#describeHeld());
    } else if (held.pile === pile) {
      this.#putBack();
    } else {
      this.#held = null;
      const piles = widen(this.#board, [pile.name]);
      const intent = (...known) => place(this.#candidates(held), piles)(...known);
      this.#attempt(intent, `That cannot go on ${pile.label}.`);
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
    if (moved === false) this.#screen.tell(refusal);
  }
}
