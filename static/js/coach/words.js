// What to ask for and what to do, in words for someone whose eyes are on real cards.

import { formatMoney, roundToDollar } from "../lib/money.js";
import { cardName, counted } from "../play/words.js";

const OF_THREE = ["top", "middle", "bottom"];

export const pileOf = (state, id) => Object.keys(state.card_ids).find((pile) => state.card_ids[pile].includes(id));

const placeName = (pile) => (pile[0] === "T" ? `column ${pile.slice(1)}` : pile === "W" ? "the waste" : "the foundation");

/** Where the card with this id lies. */
export function askFor(state, id) {
  const pile = pileOf(state, id);
  const index = state.card_ids[pile].indexOf(id);
  if (pile === "W") {
    const depth = state.card_ids.W.length - 1 - index;
    return state.rules.startsWith("draw3") ? `Waste: the ${OF_THREE[depth]} of the three` : "Waste: the card just drawn";
  }
  const label = pile === "S" ? "Stock" : `Column ${pile.slice(1)}`;
  if (state.status === "playing") return label;
  const hidden = state.piles[pile].filter((face) => face === "??").length;
  const which = hidden > 1 ? `${hidden - index} of ${hidden}, from the top` : "the face-down card";
  return `${label}: ${which}`;
}

export function whereEntered({ piles, card_ids, deck }, card) {
  const shown = Object.keys(piles).find((pile) => piles[pile].includes(card));
  // A card that is seen and shows nowhere has been turned back into the stock.
  const pile = shown ?? (deck ? pileOf({ card_ids }, deck.split(" ").indexOf(card)) : "S");
  const place = pile === "S" ? "in the stock" : `${pile[0] === "F" ? "on" : "in"} ${placeName(pile)}`;
  return `You have the ${cardName(card)} ${place}. If that was really another card, change it.`;
}

export const describeOutlook = ({ expected_cards, expected_net_cents }) =>
  `Expect about ${formatMoney(roundToDollar(expected_net_cents))} from this deal (${counted(expected_cards)}).`;

export function describeDropped({ move, card }) {
  if (!card) return move === "W-S" ? "Turn the waste over" : "Draw";
  const [from, to] = move.split(/[-:]/);
  return `${cardName(card)}: ${placeName(from)} to ${placeName(to)}`;
}

export function describeMove(state, { move, card, to, shifts }) {
  if (move === "W-S") return "Turn the waste over";
  if (move === "S-W") return `Draw ${["one", "two", "three"][shifts.length - 1]}`;
  const from = pileOf(state, card);
  const face = state.piles[from][state.card_ids[from].indexOf(card)];
  const more = shifts.length > 1 ? ` and ${shifts.length - 1} more` : "";
  return `${cardName(face)}${more}: ${placeName(from)} to ${placeName(to)}`;
}

/** Several presses on the stock as one instruction, or "" for a single move. */
export function describeDraws(steps) {
  if (steps.length < 2) return "";
  const times = (run) => run && (["draw once", "draw twice"][run.length - 1] ?? `draw ${run.length} times`);
  const runs = steps.map(({ move }) => (move === "W-S" ? "|" : "d")).join("").split("|");
  const words = runs.flatMap((run, at) => [at && "turn the waste over", times(run)]).filter(Boolean).join(", then ");
  return words[0].toUpperCase() + words.slice(1);
}
