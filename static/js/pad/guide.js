// The rules and the dealing guide, for someone with cards in both hands. Both read well without it.

import { keepAwake } from "./device.js";

function stepThrough(list, controls) {
  const steps = [...list.children];
  const [back, next] = controls.querySelectorAll("button");
  let current = 0;
  function show(wanted) {
    current = Math.max(0, Math.min(wanted, steps.length - 1));
    steps.forEach((step, place) => (step.ariaCurrent = place === current ? "step" : null));
    controls.querySelector("[role=status]").textContent = `Step ${current + 1} of ${steps.length}`;
    back.ariaDisabled = current === 0;
    next.ariaDisabled = current === steps.length - 1;
  }
  back.onclick = () => show(current - 1);
  next.onclick = () => show(current + 1);
  list.classList.add("stepped");
  controls.hidden = false;
  show(0);
}

keepAwake();
const steps = document.querySelector("#steps");
if (steps) stepThrough(steps, document.querySelector("#stepper"));
