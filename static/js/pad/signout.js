// Signing out hides the books from this browser. Unsent deals stay, and the player is told.

import { element } from "../lib/elements.js";
import * as table from "../own/store.js";
import { belongsTo, unsentDeals } from "./entries.js";
import { forgetFinal } from "./final.js";
import * as store from "./store.js";
import { plural } from "./words.js";

export async function guardSignOut(form) {
  let warning = "";
  const notice = element("p", { className: "field-error", role: "alert", hidden: true });
  async function look() {
    const { entries, snapshots } = await store.read();
    const [snapshot] = Object.values(snapshots);
    const { length } = [...unsentDeals(entries).filter((entry) => belongsTo(snapshot, entry)), ...table.unsentDeals().filter((deal) => !deal.practice)];
    const fate = snapshot?.is_guest
      ? "A guest cannot sign in again, so they would never be sent."
      : "They stay on this device until this account signs in here again.";
    warning = length ? `${plural(length, "deals")} not sent yet. ${form.elements.lapsed ? "Sign in" : "Open Real cards"} to send them. ${fate}` : "";
    Object.assign(notice, { textContent: warning, hidden: !warning });
  }
  await look();
  store.onChange(look);
  form.before(notice);
  form.addEventListener("submit", (event) => {
    if (warning && !confirm(`${warning} Sign out anyway?`)) event.preventDefault();
    else {
      store.forgetSnapshots();
      table.forgetSent(() => true);
      table.keepBooks(null);
      forgetFinal();
    }
  });
}
