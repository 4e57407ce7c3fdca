// @ts-check
// Waiting, and this browser's time zone.

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A name such as "Europe/Paris", or "" if the browser does not say. */
export const browserTimeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";

const FRAME_MS = 17;
const LONGEST_FRAME_MS = 100; // a hidden page paints none

/** @returns {Promise<void>} once the next frame has been painted */
export const painted = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve, FRAME_MS));
    setTimeout(resolve, LONGEST_FRAME_MS);
  });
