// Cards, piles and moves in words.

import { formatMoney, numeral } from "../lib/money.js";
import { HIDDEN } from "./geometry.js";

const RANKS = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export const cardName = (face) =>
  face === HIDDEN ? "a face-down card" : `${RANKS[face[0]] ?? face[0]} of ${SUITS[face[1]]}`;

/** `unit` starts with a plural, such as "cards" or "cards left". */
export const counted = (count, unit = "cards") =>
  `${numeral(count)} ${Math.abs(count) === 1 ? unit.replace(/s\b/, "") : unit}`;

export const passText = ({ pass, passes }) => (passes ? `Pass ${pass} of ${passes}` : `Pass ${pass}`);

export function stockRefusal(layout, { piles }) {
  const sizes = (role) => layout.piles.filter((pile) => pile.role === role).map(({ name }) => piles[name].length);
  if (!sizes("stock").some(Boolean)) return "The stock is spent.";
  return sizes("column").includes(0) ? "Fill every empty column before dealing." : "The stock cannot be dealt now.";
}

export function describePile({ label, role, isCovered }, { fan, shown }, faces, stockCondition) {
  if (stockCondition === "spent") return `${label}: spent`;
  if (stockCondition === "redeal") return `${label}: empty, press to turn the waste over`;
  if (faces.length === 0) return `${label}: empty`;
  if (role === "stock") return `${label}: ${counted(faces.length)}`;
  if (role === "place") {
    const top = faces.at(-1);
    if (top === HIDDEN) return `${label}: ${faces.length > 1 ? counted(faces.length) : "face down"}`;
    const size = faces.length > 1 ? `; ${counted(faces.length)}` : "";
    return `${label}: ${cardName(top)}${isCovered ? ", covered" : ""}${size}`;
  }
  if (fan === "none" || shown) {
    const names = faces.slice(-(shown ?? 1)).map(cardName).reverse();
    return `${label}: ${names.join(", over ")}; ${counted(faces.length)}`;
  }
  const up = faces.filter((face) => face !== HIDDEN).map(cardName);
  const down = faces.length - up.length;
  const cards = [...(down ? [`${down} face down`] : []), ...up].join(", ");
  return `${label}: ${cards}`;
}

/** `piles` are a board's. Places that are gone or covered are left out. */
export function describeTops(piles, state) {
  const top = ({ name, role }) => {
    const faces = state.piles[name];
    if (faces.length === 0) return "empty";
    return role === "stock" || faces.at(-1) === HIDDEN ? counted(faces.length) : cardName(faces.at(-1));
  };
  const inPlay = piles.filter((pile) => !pile.isVacant && !pile.isCovered);
  return inPlay.map((pile) => `${pile.label}: ${top(pile)}.`).join(" ");
}

/** What changed between two states: the cards that moved, and those that came to light. */
export function describeChange(layout, before, after) {
  const was = new Map();
  for (const [pile, ids] of Object.entries(before.card_ids)) {
    ids.forEach((id, index) => was.set(id, { pile, face: before.piles[pile][index] }));
  }
  const moved = [];
  const uncovered = [];
  const places = new Set(layout.piles.filter(({ role }) => role === "place").map(({ name }) => name));
  const hasSlid = (name, ids) => {
    const from = was.get(ids[0])?.pile;
    return from !== name && places.has(from) && places.has(name) && `${before.card_ids[from]}` === `${ids}`;
  };
  for (const { name, label, role } of layout.piles) {
    const [ids, faces] = [after.card_ids[name], after.piles[name]];
    const arrived = faces.filter((_, index) => was.get(ids[index]).pile !== name);
    const [top, topFace] = [ids.at(-1), faces.at(-1)];
    if (hasSlid(name, ids)) continue;
    if (role === "stock") {
      if (ids.length !== before.card_ids[name].length) uncovered.push(`${label}: ${ids.length}.`);
    } else if (arrived.length && role === "waste") {
      moved.push(`${label}: ${arrived.map(cardName).reverse().join(", over ")}.`);
    } else if (arrived.length && role === "place") {
      const under = faces.at(-arrived.length - 1);
      const onto = under && under !== HIDDEN ? `, on ${cardName(under)}` : "";
      moved.push(`${cardName(topFace)} to ${label}${onto}.`);
    } else if (arrived.length === 2 && role === "discard") {
      moved.push(`${arrived.map(cardName).join(" and ")} to ${label}.`);
    } else if (arrived.length) {
      const more = arrived.length > 1 ? ` and ${arrived.length - 1} more` : "";
      moved.push(`${cardName(arrived[0])}${more} to ${label}.`);
    } else if (top === undefined) {
      if (before.card_ids[name].length && role !== "place") uncovered.push(`${label} is empty.`);
    } else if (topFace !== HIDDEN && was.get(top).face === HIDDEN) {
      uncovered.push(`Turned up ${cardName(topFace)}.`);
    } else if (topFace !== HIDDEN && top !== before.card_ids[name].at(-1)) {
      uncovered.push(`${label} shows ${cardName(topFace)}.`);
    }
  }
  if (after.pass !== before.pass) uncovered.push(`${passText(after)}.`);
  if (after.net_cents !== before.net_cents) uncovered.push(`This deal ${formatMoney(after.net_cents)}.`);
  return [...moved, ...uncovered].join(" ");
}
