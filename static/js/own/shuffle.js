// @ts-check
// A fair shuffle, from the browser's cryptographic generator.

import { PACK } from "../rules/klondike.js";

/**
 * Bytes past the last whole multiple of `bound` are thrown away, or low numbers would be favoured.
 * @param {number} bound
 * @returns {number}
 */
function below(bound) {
  const [byte] = crypto.getRandomValues(new Uint8Array(1));
  return byte < 256 - (256 % bound) ? byte % bound : below(bound);
}

export function shuffled() {
  const left = [...PACK];
  return PACK.flatMap(() => left.splice(below(left.length), 1));
}
