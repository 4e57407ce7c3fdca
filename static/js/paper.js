// @ts-check
// The form for an evening from paper shows the usual rules and stakes of whoever is chosen.

const form = /** @type {HTMLFormElement} */ (document.querySelector("[data-usual]"));

/** @type {Record<string, Record<string, string>>} the fields' text, by player */
const usual = JSON.parse(form.dataset.usual ?? "");

form.player_id?.addEventListener("change", () => {
  for (const [name, text] of Object.entries(usual[form.player_id.value])) {
    if (form[name]) form[name].value = text;
  }
});
