// @ts-check
// Sends what the table left unsent from any other page, so that no deal waits for the next game.

import { element } from "../lib/elements.js";
import { Outbox } from "./outbox.js";

// The first request asks for a token, if the page has none.
if (!document.querySelector('meta[name="csrf-token"]')) {
  document.head.append(element("meta", { name: "csrf-token", content: "" }));
}
void new Outbox().run();
