// Naming the people at the table. This alone needs the network, since the server gives them ids.

import { element, write } from "../lib/elements.js";
import { Refused, Unanswered, patch, post, withFreshToken } from "../lib/requests.js";
import { recall, remember } from "../lib/storage.js";
import { part } from "./dom.js";
import { expectPlayer } from "./seating.js";

export function openPlayers(table) {
  const dialog = part("players");
  const form = dialog.querySelector("form");
  const { turns, newcomer, save } = form.elements;
  const fields = table.seats.map(({ id, name }, place) => {
    const input = element("input", { className: "input", value: name, required: true, autocomplete: "off", ariaLabel: `Player ${place + 1}` });
    input.onfocus = () => input.select();
    return { id, name, input };
  });
  part("names").replaceChildren(...fields.map(({ input }) => input));
  turns.checked = Boolean(recall("pad.turns"));
  newcomer.value = "";
  write(part("players-error"), "");
  dialog.showModal();
  part("players-cancel").onclick = () => dialog.close();

  async function saveNames() {
    const renamed = fields.filter(({ name, input }) => input.value !== name);
    const name = newcomer.value.trim();
    if (!renamed.length && !name) return;
    const snapshot = table.snapshot ?? (await table.sync.openBooks());
    for (const { id, input } of renamed) {
      await withFreshToken(() => patch(`/players/${id ?? snapshot.seats[0].player.id}`, { name: input.value }));
    }
    if (name) expectPlayer((await withFreshToken(() => post("/players", { name }))).id);
    await table.sync.run();
  }

  form.onsubmit = async (event) => {
    event.preventDefault();
    remember("pad.turns", turns.checked);
    save.disabled = true;
    try {
      await saveNames();
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refused || error instanceof Unanswered)) throw error;
      write(part("players-error"), error instanceof Refused ? error.message : "Names need the server, which cannot be reached.");
    } finally {
      save.disabled = false;
      table.onChange();
    }
  };
}
