// @ts-check
// The page that sets a phone up. It checks each step until that is done.

import { byId, write } from "../lib/elements.js";
import { postForm, Refused, Unanswered, withFreshToken } from "../lib/requests.js";
import { recall, remember } from "../lib/storage.js";
import { sleep } from "../lib/time.js";
import { bestOrigin, home } from "./addresses.js";
import { sendEverything, syncPad } from "./leaving.js";

/** @typedef {"waiting" | "checking" | "failed" | "ready" | "done"} State */

const CHECK_AGAIN_MS = 2500;
const HAS_ICON = "home.icon";
const isNamed = [home.plain, home.secure].includes(location.origin);
const holdUp = /** @type {HTMLDialogElement} */ (byId("hold-up"));

let worksOffline = false;

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
const all = (parent, selector) => [
  .../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll(selector)),
];

/**
 * @param {string} step
 * @param {State} state
 */
function show(step, state) {
  byId(step).dataset.state = state;
  for (const part of all(byId(step), "[data-when]")) {
    part.hidden = !part.dataset.when?.split(" ").includes(state);
  }
}

function showIcon() {
  const hasIcon = recall(HAS_ICON) || matchMedia("(display-mode: standalone)").matches;
  show("icon", hasIcon ? "done" : worksOffline ? "ready" : "waiting");
}

/** A browser that was only told to ignore its warning gives no service worker. */
async function installOfflineCopy() {
  if (location.origin !== home.secure) return false;
  try {
    await navigator.serviceWorker.register("/service-worker.js");
  } catch {
    return false;
  }
  await navigator.serviceWorker.ready;
  await syncPad().catch(() => {});
  return true;
}

async function check() {
  const best = await bestOrigin();
  worksOffline = await installOfflineCopy();
  const canMove = best !== location.origin;
  if (isNamed) show("trust", worksOffline ? "done" : canMove ? "ready" : "failed");
  else show("name", canMove ? "ready" : "failed");
  showIcon();
  // Trust leaves nothing to choose, and a phone comes back here whenever it scans the printed code.
  if (canMove && best === home.secure && !(await sendEverything())) await move().catch(() => {});
}

/**
 * Says why the phone has not moved, and resolves to the value of the button that is pressed.
 * @param {string} reason
 * @param {boolean} hasUnsent
 * @returns {Promise<string>}
 */
function hold(reason, hasUnsent) {
  write(byId("hold-up-reason"), reason);
  for (const way of all(holdUp, "[data-unsent]")) way.hidden = !hasUnsent;
  holdUp.returnValue = "";
  holdUp.showModal();
  return new Promise((resolve) => {
    holdUp.onclose = () => resolve(holdUp.returnValue);
  });
}

/**
 * Sends all that is stored at this address, and then leaves it.
 * @param {HTMLElement} button
 * @param {() => unknown} leave
 */
async function leaveBy(button, leave) {
  button.toggleAttribute("disabled", true);
  let choice = "anyway";
  try {
    const left = await sendEverything();
    const deals = left === 1 ? "1 deal" : `${left} deals`;
    const reason = `${deals} could not be sent, and would stay behind at this address.`;
    if (left) choice = await hold(reason, true);
    if (choice === "anyway") await leave();
  } catch (error) {
    if (!(error instanceof Unanswered || error instanceof Refused)) throw error;
    choice = await hold(error.message, false);
  }
  button.toggleAttribute("disabled", false);
  if (choice === "again") button.click();
}

async function move() {
  const best = await bestOrigin();
  if (best === location.origin) throw new Unanswered("The server cannot be reached.");
  const { path } = await withFreshToken(() => postForm("/home/move", {}));
  location.replace(best + path);
}

for (const button of all(document, "[data-move]")) button.onclick = () => leaveBy(button, move);

const iconForm = /** @type {HTMLFormElement} */ (byId("prepare-icon"));
iconForm.onsubmit = (event) => {
  event.preventDefault();
  leaveBy(all(iconForm, "button")[0], () => iconForm.submit());
};

addEventListener("beforeinstallprompt", (offer) => {
  offer.preventDefault();
  byId("install").hidden = false;
  byId("install").onclick = () => {
    byId("install").hidden = true;
    /** @type {Event & {prompt(): void}} */ (offer).prompt();
  };
});
addEventListener("appinstalled", () => {
  remember(HAS_ICON, true);
  showIcon();
});

// An iPad says that it is a Mac.
const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
const phone = isApple ? "iphone" : /Android/.test(navigator.userAgent) && "android";
for (const steps of all(document, "[data-phone]")) {
  steps.toggleAttribute("open", steps.dataset.phone === phone);
}

show("name", isNamed ? "done" : "checking");
show("trust", isNamed ? "checking" : "waiting");
showIcon();
while (!worksOffline) {
  if (!document.hidden) await check();
  await sleep(CHECK_AGAIN_MS);
}
