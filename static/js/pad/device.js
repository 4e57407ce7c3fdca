// What needs HTTPS or localhost: opening offline, installing, and keeping the screen awake.

import { part } from "./dom.js";

const AWAKE_MS = 30 * 60 * 1000; // after the last tap, so that a forgotten phone still sleeps

export function useDevice() {
  part("insecure").hidden = isSecureContext;
  // The pad works without either, so a browser that says no is not an error.
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
  keepAwake();
  addEventListener("beforeinstallprompt", (offer) => {
    offer.preventDefault(); // its banner would cover the keys
    part("install").hidden = false;
    part("install").onclick = () => {
      part("install").hidden = true;
      offer.prompt();
    };
  });
}

export function keepAwake() {
  if (!navigator.wakeLock) return;
  let asked, timer;
  async function hold() {
    if (document.hidden) return;
    const held = await asked;
    if (!held || held.released) asked = navigator.wakeLock.request("screen").catch(() => null);
    clearTimeout(timer);
    timer = setTimeout(async () => (await asked)?.release(), AWAKE_MS);
  }
  for (const type of ["visibilitychange", "click", "keydown", "scrollend"]) document.addEventListener(type, hold);
  hold();
}
