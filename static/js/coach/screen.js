// Draws the deal: the table, and under it the picker, the advice or the result.

import { write } from "../pad/dom.js";
import { cardName, counted, money, passText } from "../play/words.js";
import { askFor, describeMove, describeOutlook, pileOf } from "./words.js";

export const part = (id) => document.getElementById(id);

const PANELS = ["picker", "advice", "result"];

/** The move that Done makes: the player's own if they have chosen one, else the coach's. */
export const proposed = ({ state, hint }, { own }) => own ?? state.options.find(({ move }) => move === hint?.move);

export class Screen {
  #board;
  #picker;
  #panel = null;

  constructor(board, picker) {
    this.#board = board;
    this.#picker = picker;
  }

  /** `choices` holds the player's `own` move, and whether they are entering the `rest`. */
  draw(deal, choices) {
    const { state } = deal;
    const isAsking = state.awaited.length && (!deal.isOver || choices.rest);
    const panel = isAsking ? "picker" : deal.isOver ? "result" : "advice";
    for (const each of PANELS) part(each).hidden = each !== panel;
    write(part("count"), `${counted(state.cards)}, ${money(state.net_cents)}`);
    write(part("pass"), deal.isOver ? "Booked" : passText(state));
    write(part("problem"), deal.problem);
    part("end").hidden = deal.isOver;
    part("undo").setAttribute("aria-disabled", !state.can_undo && !deal.isBusy);
    this.#drawTable(deal, panel);
    if (panel === "picker") this.#ask(deal);
    else if (panel === "advice") this.#advise(deal, choices);
    else this.#conclude(deal);
    if (panel !== this.#panel) this.#focus(panel);
    this.#panel = panel;
  }

  #drawTable({ state, entering, awaited, isOver }, panel) {
    const entered = new Map(entering);
    const deck = state.deck?.split(" ") ?? [];
    const faces = ([pile, ids]) => [
      pile,
      pile === "S" ? state.piles.S : ids.map((id, at) => entered.get(id) ?? deck[id] ?? state.piles[pile][at]),
    ];
    this.#board.draw({ ...state, piles: Object.fromEntries(Object.entries(state.card_ids).map(faces)) });
    this.#board.highlight();
    this.#board.element.classList.toggle("is-over", isOver);
    for (const { id, element } of this.#board.cards.values()) {
      element.classList.toggle("is-asked", panel === "picker" && id === awaited[0]);
    }
    for (const { element } of this.#board.piles.values()) element.disabled = panel !== "advice";
  }

  #ask({ state, awaited, unseen, entering }) {
    const asked = awaited.length ? askFor(state, awaited[0]) : "Saving…";
    write(part("asked"), asked);
    write(part("to-go"), awaited.length > 1 ? `${awaited.length} to go` : "");
    this.#picker.offer(unseen);
    // Spoken once for each card, whether or not the server has confirmed the one before.
    if (!awaited.length || part("spoken").textContent.endsWith(`${asked}?`)) return;
    const last = entering.at(-1);
    write(part("spoken"), `${last ? `${cardName(last[1])} entered. ` : ""}${asked}?`);
  }

  #advise(deal, choices) {
    const { state, hint } = deal;
    const option = proposed(deal, choices);
    const waiting = deal.isWarmingUp ? "The coach is warming up…" : "Thinking…";
    const lines = {
      move: option ? describeMove(state, option) : hint ? "Stop here" : waiting,
      reason: hint?.reason ?? "",
      expected: hint ? describeOutlook(hint) : "",
    };
    if (choices.own) {
      lines.reason = "Your own move. Tap where it goes, or Done.";
      lines.expected = "Tap the same pile again to change it.";
    }
    for (const [id, text] of Object.entries(lines)) write(part(id), text);
    write(part("done"), hint && !option ? "End deal" : "Done");
    part("done").setAttribute("aria-disabled", deal.isBusy || !(option || hint));
    if (option || hint || deal.isWarmingUp) write(part("spoken"), `${lines.move}. ${lines.reason} ${lines.expected}`);
    if (!option) return;
    if (option.card === null) return this.#board.highlight({ piles: ["S"] });
    const from = pileOf(state, option.card);
    const others = choices.own ? state.options.filter(({ card }) => pileOf(state, card) === from) : [option];
    this.#board.highlight({ chosen: this.#board.run(option.card), piles: others.map(({ to }) => to) });
  }

  #conclude({ state, review }) {
    const booked = `${state.status === "won" ? "Won! " : ""}${counted(state.cards)}, ${money(state.net_cents)} booked`;
    let par = "It is in your books as a coached deal.";
    if (review) par = `You made ${review.cards}. Par was ${review.proven ? "" : "at least "}${review.par}.`;
    else if (!state.awaited.length) par = "Working out par…";
    write(part("booked"), booked);
    write(part("par"), par);
    write(part("spoken"), `${booked}. ${par}`);
    part("rest").hidden = !state.awaited.length;
    part("review").hidden = state.awaited.length > 0;
  }

  /** Undo keeps the focus, so that pressing it again never makes a move instead. */
  #focus(panel) {
    if (document.activeElement === part("undo")) return;
    if (panel === "picker") this.#picker.focus();
    else part(panel === "advice" ? "done" : "booked").focus();
  }
}
