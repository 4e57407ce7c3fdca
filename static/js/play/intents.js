// What a gesture or a key means, as a choice among the server's legal moves.

export const pressStock = (options) => options.find(({ card }) => card === null);

/** In a game with no choices, any press means the one move that there is. */
export const onlyMove = (options) => options[0];

export const bestPlace = (id) => (options) => options.find(({ card, tap }) => card === id && tap);

/** The best move from a pile, trying its top card first. */
export const bestFrom = (pile) => (options, state) =>
  state.card_ids[pile].map((id) => bestPlace(id)(options)).findLast(Boolean);

/** One of these cards onto one of these piles, each list in order of preference. */
export const place = (ids, piles) => (options, _table, unsettled) => {
  for (const pile of piles) {
    if (unsettled.has(pile)) return null;
    const fits = ids.map((id) => options.find(({ card, to }) => card === id && to === pile));
    if (fits.some(Boolean)) return fits.find(Boolean);
  }
  return null;
};

/** Aiming at any foundation or cell, from elsewhere, is aiming at them all. */
export function widen(board, from, piles) {
  const kin = ["foundation", "cell"]
    .filter((role) => role !== from.role)
    .map((role) => board.pilesOf(role).map(({ name }) => name));
  return [...piles, ...kin.filter((names) => piles.some((pile) => names.includes(pile))).flat()];
}

export const targetsOf = (ids, state) =>
  state.options.filter(({ card }) => ids.includes(card)).map(({ to }) => to);
