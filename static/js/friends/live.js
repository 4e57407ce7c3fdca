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

export function keepLive() {
  poll(async () => (await isBehind()) && catchUp());
}
