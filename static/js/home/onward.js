// @ts-check
// A link names the numeric address, which any phone can open. A phone that has been set up keeps
// its scores under the server's name, so it opens the link there.

import { bestOrigin } from "./addresses.js";

let isTouched = false;
addEventListener("input", () => {
  isTouched = true;
});

const origin = await bestOrigin();
if (origin !== location.origin && !isTouched) {
  location.replace(origin + location.pathname + location.search);
}
