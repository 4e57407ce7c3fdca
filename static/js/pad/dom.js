// @ts-check
// Finding the pad's parts, and guarding its buttons against double taps.

/** @param {string} name its data-pad in templates/pad/pad.html */
export const part = (name) =>
  /** @type {HTMLElement} */ (document.querySelector(`[data-pad="${name}"]`));

/** @param {string} name of a button or a tick box */
export const control = (name) => /** @type {HTMLInputElement} */ (part(name));

/** @param {string} name */
export const link = (name) => /** @type {HTMLAnchorElement} */ (part(name));

/** @param {string} name */
export const dialog = (name) => /** @type {HTMLDialogElement} */ (part(name));

const DOUBLE_TAP_MS = 400;

/**
 * `action`, except for the second half of a double tap.
 * @param {() => unknown} action
 * @param {() => void} [instead]
 */
export function singleTap(action, instead) {
  let lastAt = -Infinity;
  return () => {
    if (performance.now() - lastAt < DOUBLE_TAP_MS) return instead?.();
    lastAt = performance.now();
    action();
  };
}
