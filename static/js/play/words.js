// Cards, piles, moves and money in words.

import { HIDDEN } from "./geometry.js";

const RANKS = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export const cardName = (face) =>
  face === HIDDEN ? "a face-down card" : `${RANKS[face[0]] ?? face[0]} of ${SUITS[face[1]]}`;

/** `unit` is a plural, such as "cards". */
export const counted = (count, unit = "cards") =>
  `${count} ${count === 1 ? unit.replace(/s$/, "") : unit}`;

export function money(cents) {
  const digits = cents % 100 ? 2 : 0;
  const dollars = (Math.abs(cents) / 100).toLocaleString("en-US", { minimumFractionDigits: digits });
  return `${cents < 0 ? "−" : cents > 0 ? "+" : ""}$${dollars}`;
}

export const passText = ({ pass, passes }) => `Pass ${pass}${passes ? ` of ${passes}` : ""}`;

export function describePile({ label, role }, { fan, shown }, faces, stockCondition) {
  if (stockCondition === "spent") return `${label}: spent`;
  if (stockCondition === "redeal") return `${label}: empty, press to turn the waste over`;
  if (faces.length === 0) return `${label}: empty`;
  if (role === "stock") return `${label}: ${counted(faces.length)}`;
  if (fan === "none" || shown) {
    const names = faces.slice(-(shown ?? 1)).map(cardName).reverse();
    return `${label}: ${names.join(", over ")}; ${counted(faces.length)}`;
  }
  const up = faces.filter((face) => face !== HIDDEN).map(cardName);
  const down = faces.length - up.length;
  return `${label}: ${[...(down ? [`${down} face down`] : []), ...up].join(", ")}`;
}

export function describeTops(layout, state) {
  const top = ({ name, role }) => {
    const faces = state.piles[name];
    if (faces.length === 0) return "empty";
    return role === "stock" ? counted(faces.length) : cardName(faces.at(-1));
  };
  return layout.piles.map((pile) => `${pile.label}: ${top(pile)}.`).join(" ");
}

/** What changed between two states: the cards that moved, and those that came to light. */
export function describeChange(layout, before, after) {
  const was = new Map();
  for (const [pile, ids] of Object.entries(before.card_ids)) {
    ids.forEach((id, index) => was.set(id, { pile, face: before.piles[pile][index] }));
  }
  const moved = [];
  const uncovered = [];
  for (const { name, label, role } of layout.piles) {
    const [ids, faces] = [after.card_ids[name], after.piles[name]];
    const arrived = faces.filter((_, index) => was.get(ids[index]).pile !== name);
    const [top, topFace] = [ids.at(-1), faces.at(-1)];
    if (role === "stock") {
      if (ids.length !== before.card_ids[name].length) uncovered.push(`${label}: ${ids.length}.`);
    } else if (arrived.length && role === "waste") {
      moved.push(`${label}: ${arrived.map(cardName).reverse().join(", over ")}.`);
    } else if (arrived.length) {
      const more = arrived.length > 1 ? ` and ${arrived.length - 1} more` : "";
      moved.push(`${cardName(arrived[0])}${more} to ${label}.`);
    } else if (top !== before.card_ids[name].at(-1)) {
      if (top === undefined) uncovered.push(`${label} is empty.`);
      else if (was.get(top).face === HIDDEN) uncovered.push(`Turned up ${cardName(topFace)}.`);
      else uncovered.push(`${label} shows ${cardName(topFace)}.`);
    }
  }
  if (after.pass !== before.pass) uncovered.push(`${passText(after)}.`);
  if (after.net_cents !== before.net_cents) uncovered.push(`This deal ${money(after.net_cents)}.`);
  return [...moved, ...uncovered].join(" ");
}
