// @ts-check
// The pages for playing with others. Each works without this, but does not follow them live.

import { byId } from "../lib/elements.js";
import { keepLive, leaveWhenStale } from "./live.js";
import { sendPicture, sendText } from "./sharing.js";

document.addEventListener("click", async (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const field = target.dataset.share && byId(target.dataset.share);
  if (field && target.nextElementSibling) {
    target.nextElementSibling.textContent = await sendText(/** @type {HTMLInputElement} */ (field));
  } else if (target instanceof HTMLAnchorElement && "picture" in target.dataset) {
    event.preventDefault();
    await sendPicture(target).catch(() => location.assign(target.href));
  }
});

if (document.querySelector("[data-live]")) keepLive();

const expiry = document.querySelector("[data-good-for]");
if (expiry instanceof HTMLElement) leaveWhenStale(expiry.dataset);

if (document.querySelector("[data-needs-zone]")) {
  const tz = Intl.DateTimeFormat().resolvedOptions().timeZone || "UTC";
  location.replace(`?${new URLSearchParams({ tz })}`);
}
