// @ts-check
// Klondike's rules, as solitaire/games/klondike.py has them. Seeded games hold the two equal.

/**
 * What the player knows. A card's id is its place in the dealing order.
 * @typedef {object} Position
 * @property {{draw: number, passes: number | null}} rules
 * @property {Record<string, number[]>} piles ids, bottom first
 * @property {(string | null)[]} faces by id; null until the card has been seen
 * @property {Set<number>} faceUp
 * @property {number} pass
 *
 * @typedef {{from: string, to: string, cards: number}} Move
 */

/** @type {Record<string, Position["rules"]>} */
export const RULES = {
  "draw3-pass3": { draw: 3, passes: 3 },
  "draw1-pass1": { draw: 1, passes: 1 },
  "draw3-unlimited": { draw: 3, passes: null },
  "draw1-unlimited": { draw: 1, passes: null },
};
export const SUITS = [..."CDHS"];
export const PACK = [..."A23456789TJQK"].flatMap((rank) => SUITS.map((suit) => rank + suit));
export const COLUMNS = [..."1234567"].map((number) => `T${number}`);
export const FOUNDATIONS = SUITS.map((suit) => `F${suit}`);
export const DRAW = { from: "S", to: "W", cards: 1 };
export const TURN_OVER = { from: "W", to: "S", cards: 1 };
const KING = 13;

/** @param {string} face */
export const rankOf = (face) => "A23456789TJQK".indexOf(face[0]) + 1;

/** @param {string} suit */
export const isRed = (suit) => suit === "D" || suit === "H";

/** @param {Move} move */
export const usesStock = ({ from, to }) => from === "S" || to === "S";

/** @param {Move} move */
export const written = ({ from, to, cards }) => `${from}-${to}${cards > 1 ? `:${cards}` : ""}`;

/** @param {string} text */
export function parseMove(text) {
  const [from, to, cards = 1] = text.split(/[-:]/);
  return { from, to, cards: Number(cards) };
}

/**
 * @param {Position["rules"]} rules
 * @returns {Position} with its face-up cards yet to be revealed
 */
export function start(rules) {
  const piles = Object.fromEntries(
    ["S", "W", ...FOUNDATIONS, ...COLUMNS].map((pile) => [pile, /** @type {number[]} */ ([])]),
  );
  const order = COLUMNS.flatMap((_, row) => COLUMNS.slice(row));
  for (const id of PACK.keys()) {
    if (id < order.length) piles[order[id]].push(id);
    else piles.S.unshift(id);
  }
  const faceUp = new Set(COLUMNS.flatMap((column) => piles[column].slice(-1)));
  return { rules, piles, faces: PACK.map(() => null), faceUp, pass: 1 };
}

/** @param {Position} position */
export const showsNewCard = ({ faces, faceUp }) => [...faceUp].some((id) => !faces[id]);

/**
 * Learns the cards that have just turned up, and no others.
 * @param {Position} position
 * @param {string[]} deck
 * @returns {Position}
 */
export const reveal = (position, deck) => ({
  ...position,
  faces: position.faces.map((face, id) => (position.faceUp.has(id) ? deck[id] : face)),
});

/**
 * The faces by which a pile can be picked up, top first.
 * @param {Position} position
 * @param {string} pile
 */
function movable({ piles, faces, faceUp }, pile) {
  const ids = COLUMNS.includes(pile) ? piles[pile] : piles[pile].slice(-1);
  return ids.flatMap((id) => (faceUp.has(id) && faces[id]) || []).reverse();
}

/**
 * @param {Position} position
 * @param {string} pile
 */
export function topOf({ piles, faces, faceUp }, pile) {
  const id = piles[pile].at(-1);
  return id !== undefined && faceUp.has(id) ? faces[id] : null;
}

/**
 * @param {Position} position
 * @param {string} face
 */
export const canGoUp = ({ piles }, face) => piles[`F${face[1]}`].length === rankOf(face) - 1;

/**
 * @param {Position} position
 * @param {string} face
 * @param {string} column
 */
function canBuild(position, face, column) {
  const top = topOf(position, column);
  if (!top) return rankOf(face) === KING && position.piles[column].length === 0;
  return rankOf(face) === rankOf(top) - 1 && isRed(face[1]) !== isRed(top[1]);
}

/** @param {Position} position */
export function stockMove({ rules, piles, pass }) {
  if (piles.S.length) return DRAW;
  return piles.W.length && pass !== rules.passes ? TURN_OVER : null;
}

/**
 * @param {Position} position
 * @param {string[]} [sources]
 * @returns {Move[]} the legal moves of cards from those piles, which leaves out the stock's
 */
export const cardMoves = (position, sources = ["W", ...COLUMNS, ...FOUNDATIONS]) =>
  sources.flatMap((from) =>
    movable(position, from).flatMap((face, under) => {
      const up = under === 0 && canGoUp(position, face) ? [`F${face[1]}`] : [];
      const across = COLUMNS.filter((column) => canBuild(position, face, column));
      return [...up, ...across].map((to) => ({ from, to, cards: under + 1 }));
    }),
  );

/** @param {Position} position */
export const legalMoves = (position) => [stockMove(position) ?? [], cardMoves(position)].flat();

/**
 * Makes a legal move.
 * @param {Position} position
 * @param {Move} move
 * @returns {Position}
 */
export function apply(position, move) {
  const { from, to } = move;
  const source = position.piles[from];
  const count = from === "S" ? position.rules.draw : to === "S" ? source.length : move.cards;
  const [left, moved] = [source.slice(0, -count), source.slice(-count)];
  const faceUp = new Set(position.faceUp);
  if (usesStock(move)) {
    for (const id of moved.reverse()) if (!faceUp.delete(id)) faceUp.add(id);
  } else if (left.length) {
    faceUp.add(left[left.length - 1]);
  }
  const piles = { ...position.piles, [from]: left, [to]: [...position.piles[to], ...moved] };
  return { ...position, piles, faceUp, pass: position.pass + Number(to === "S") };
}

/** @param {Position} position */
export const score = ({ piles }) => FOUNDATIONS.reduce((sum, pile) => sum + piles[pile].length, 0);

/** @param {Position} position */
export const isWon = (position) => score(position) === PACK.length;
