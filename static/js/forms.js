// Small comforts for forms. Every form works without them.

import { browserTimeZone } from "./lib/time.js";

const zone = browserTimeZone();
for (const field of document.querySelectorAll("input[data-browser-zone]")) field.value = zone;

for (const field of document.querySelectorAll("input[data-select-all]")) {
  field.addEventListener("focus", () => field.select());
}

// Deals and sessions carry ids, so a repeat is harmless. This spares the other forms one too.
const DOUBLE_TAP_MS = 700;
const sentAt = new WeakMap();
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  if (event.timeStamp - (sentAt.get(form) ?? -Infinity) < DOUBLE_TAP_MS) event.preventDefault();
  else sentAt.set(form, event.timeStamp);
});

// Where IndexedDB is forbidden there is no queue to warn of.
for (const form of document.querySelectorAll('form[action$="/sign-out"]')) {
  import("./pad/signout.js").then(({ guardSignOut }) => guardSignOut(form)).catch(() => {});
}

if (document.querySelector(".confirm")) import("./confirm.js");

// The table sends its own. The key is own/store.js's, read here so that most pages load nothing more.
try {
  if (localStorage["fiftytwo.table.hasUnsent"] === "true" && !document.querySelector("[data-sends-own]")) import("./own/elsewhere.js");
} catch {}
