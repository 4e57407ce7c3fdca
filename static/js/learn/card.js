// @ts-check
// The strategy card, which may lie beside the deck all evening.

import { byId } from "../lib/elements.js";
import { keepAwake } from "../pad/device.js";

Object.assign(byId("print"), { hidden: false, onclick: () => print() });
keepAwake();
