// @ts-check
// Latecomers who are ticked alone most likely mean to join the game that is going on.

const form = /** @type {HTMLFormElement} */ (document.getElementById("new-session"));
const ways = [
  .../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[type=radio]")),
];
let hasChosen = false;

form.addEventListener("change", ({ target }) => {
  hasChosen ||= ways.some((way) => way === target);
  const isAllNew = !form.querySelector("[data-playing]:checked");
  const way = ways.find((each) => (isAllNew ? each.value : each.defaultChecked));
  if (way && !hasChosen) way.checked = true;
});
