// @ts-check
// Keeps the parts of a page that are marked `data-live` up to date, and leaves the rest alone.

import { fetchSoon, hasChanged, poll } from "./polling.js";

/** @param {Document} page */
const sittingOf = (page) =>
  /** @type {HTMLElement | null} */ (page.querySelector("[data-sitting]"))?.dataset;

async function isBehind() {
  const { sitting, version } = sittingOf(document) ?? {};
  return sitting && version
    ? hasChanged(sitting, version)
    : Boolean(document.querySelector("[data-pending]"));
}

async function catchUp() {
  const response = await fetchSoon(location.href);
  if (response.status >= 500) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // An end, or a new host, changes what the whole page offers.
  if (!response.ok || sittingOf(page)?.stage !== sittingOf(document)?.stage) {
    return location.replace(location.pathname + location.search);
  }
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.querySelector(`[data-live="${part.getAttribute("data-live")}"]`);
    if (part.querySelector("dialog[open], .confirm[open]")) continue;
    fresh?.toggleAttribute("open", part.hasAttribute("open"));
    if (fresh && !fresh.isEqualNode(part)) part.replaceWith(fresh);
  }
}

/**
 * Leaves a page whose time is up. A timer would not do, since it stops while a phone sleeps.
 * @param {DOMStringMap} notice
 */
export function leaveWhenStale({ goodFor, then = "" }) {
  const staleAt = Date.now() + Number(goodFor) * 1000;
  history.replaceState(null, "", then + location.hash); // a phone may reload the tab by itself
  poll(async () => {
    // Asking first keeps the page while there is no network.
    if (Date.now() >= staleAt && (await fetchSoon(then)).status < 500) location.reload();
  });
}

export function keepLive() {
  poll(async () => (await isBehind()) && catchUp());
}
