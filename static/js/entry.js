// The front page: the pad where the browser can run it, and otherwise the plain form.

import { start } from "./pad/main.js";

const plain = document.querySelector("[data-plain]");

start(document.querySelector("template[data-setup]"), plain).catch((error) => {
  plain.classList.remove("plain");
  if (!(error instanceof DOMException)) throw error;
});
