// A line of play as the table after each of its moves.

import { HIDDEN } from "../play/geometry.js";
import { cardName } from "../play/words.js";

/** The table at the start and after each frame, in the shape that a board draws. */
export function develop({ deck, card_ids, face_up }, frames, passes) {
  const [showing, seen] = [new Set(face_up), new Set(face_up)];
  const table = (ids, cards, pass) => ({
    card_ids: ids,
    piles: mapValues(ids, (pile) => pile.map((id) => (showing.has(id) ? deck[id] : HIDDEN))),
    cards,
    pass,
    passes,
    status: cards === deck.length ? "won" : "playing",
    isAllSeen: seen.size === deck.length,
  });
  const tables = [table(card_ids, 0, 1)];
  for (const { shifts, flips, cards, pass_number } of frames) {
    const moving = new Set(shifts.map(([id]) => id));
    const ids = mapValues(tables.at(-1).card_ids, (pile) => pile.filter((id) => !moving.has(id)));
    for (const [id, pile] of shifts) ids[pile].push(id);
    for (const id of flips) {
      if (!showing.delete(id)) showing.add(id);
      seen.add(id);
    }
    tables.push(table(ids, cards, pass_number));
  }
  return tables;
}

/** How many moves two lines share before they part. */
export function shared(frames, others) {
  const parting = frames.findIndex(({ move }, index) => move !== others[index]?.move);
  return parting < 0 ? frames.length : parting;
}

/** A move as a phrase, such as "the 7 of hearts to column 3". */
export function nameMove({ move, shifts: [[id, to]] }, deck) {
  if (move === "S-W") return "a draw";
  if (move === "W-S") return "turning the waste over";
  return `the ${cardName(deck[id])} to ${to[0] === "F" ? "its foundation" : `column ${to.slice(1)}`}`;
}

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
