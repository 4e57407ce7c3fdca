// Small helpers for drawing. Text only ever goes in as text.

import { formatMoney } from "./money.js";

export const part = (name) => document.querySelector(`[data-pad="${name}"]`);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (className, onclick, ...children) =>
  element("button", { type: "button", className, onclick }, ...children);

export const money = (cents) =>
  element("span", { className: `money ${cents > 0 ? "gain" : cents < 0 ? "loss" : ""}` }, formatMoney(cents));

/** Leaves the same words alone, so that a screen reader does not repeat them. */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const drawn = new WeakMap();

/** Rebuilds only when `data` has changed: a redraw under a finger would swallow its tap. */
export function fill(parent, data, build) {
  const key = JSON.stringify(data);
  if (drawn.get(parent) === key) return;
  drawn.set(parent, key);
  parent.replaceChildren(...build());
}

const DOUBLE_TAP_MS = 400;

/** `action`, except for the second half of a double tap. */
export function singleTap(action) {
  let lastAt = -Infinity;
  return () => {
    if (performance.now() - lastAt < DOUBLE_TAP_MS) return;
    lastAt = performance.now();
    action();
  };
}
