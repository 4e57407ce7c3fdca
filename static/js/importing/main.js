// The import page: choose a file, preview it as often as needed, then import it.

import { byId } from "../lib/elements.js";
import { becomeGuest } from "../lib/guest.js";
import { sleep } from "../lib/time.js";
import * as choices from "./choices.js";
import * as grid from "./grid.js";
import { showOutcome, showRefusal, wasLost } from "./preview.js";
import { upload } from "./upload.js";

const STAGES = {
  uploading: "Uploading the file…",
  waiting: "Waiting for other imports to finish…",
  opening: "Opening the file…",
  reading: "Reading the rows…",
  checking: "Looking for deals you already have…",
  saving: "Saving…",
};
const MAX_NAME = 255;
const [picker, drop, go, panel, progress] = ["file", "drop", "go", "preview", "progress"].map(byId);
let isNewcomer = "newcomer" in byId("choices").dataset;
let file, previewed, running;

function showProgress({ stage, done, total }) {
  progress.hidden = false;
  if (byId("stage").textContent !== STAGES[stage]) byId("stage").textContent = STAGES[stage];
  const bar = progress.querySelector("progress");
  if (total && done < total) bar.value = done / total;
  else bar.removeAttribute("value");
}

async function admit() {
  if (isNewcomer) await becomeGuest(byId("import-tz").defaultValue);
  isNewcomer = false;
}

function stop() {
  running?.abort();
  progress.hidden = true;
  panel.ariaBusy = "false";
}

/** The server's answer, or null if a later request has taken this one's place. */
async function send(query) {
  stop();
  const { signal } = (running = new AbortController());
  go.disabled = true;
  panel.ariaBusy = "true";
  showProgress({ stage: "uploading" });
  const answer = await admit().then(
    () => (signal.aborted ? null : upload(file, query, { signal, onProgress: showProgress })),
    (error) => ({ status: error.status ?? 0, message: error.message }),
  );
  if (signal.aborted) return null;
  if (answer.code === "busy") {
    showProgress({ stage: "waiting" });
    await sleep(answer.retry_after * 1000);
    return signal.aborted ? null : send(query);
  }
  stop();
  return answer;
}

function show(answer) {
  const changed = (focus) => (options) => {
    choices.set(options);
    preview({ focus });
  };
  choices.show(answer);
  if (!wasLost(answer.status)) grid.show(answer, choices.query(), changed(false));
  if (answer.status === 200) showOutcome(answer, changed(true));
  else showRefusal(answer, changed(true));
}

async function preview({ focus = false } = {}) {
  stop();
  go.disabled = true;
  if (!choices.areValid()) return;
  const query = choices.query();
  const answer = await send({ ...query, dry_run: 1 });
  if (!answer) return;
  previewed = query;
  show(answer);
  // A refusal may be out of sight, above the control that caused it.
  const isOnTheGrid = byId("sheet-panel").contains(document.activeElement);
  if (focus || (answer.status !== 200 && !isOnTheGrid)) byId("outcome").focus();
}

function choose(chosen) {
  if (!chosen || picker.disabled) return;
  stop();
  file = chosen;
  choices.reset();
  grid.hide();
  panel.hidden = true;
  byId("file-name").textContent = file.name;
  const limit = Number(picker.dataset.maxBytes);
  if (file.size <= limit) return preview({ focus: true });
  const megabytes = (bytes) => `${Math.ceil((10 * bytes) / 2 ** 20) / 10} MB`;
  show({ status: 413, message: `The file is ${megabytes(file.size)}, and the limit is ${megabytes(limit)}. Split it, and import each part.` });
  byId("outcome").focus();
}

function lock(locked) {
  picker.disabled = locked;
  choices.lock(locked);
}

go.addEventListener("click", async () => {
  lock(true);
  const answer = await send({ ...previewed, name: [...file.name].slice(0, MAX_NAME).join("") });
  if (answer.import_id) return location.assign(`/import?done=${answer.import_id}`);
  lock(false);
  show(answer);
  byId("outcome").focus();
});

picker.addEventListener("change", () => {
  choose(picker.files[0]);
  picker.value = ""; // so that the same file, once corrected, can be chosen again
});
choices.onChange(preview);

// The whole page takes a drop: a near miss would otherwise open the file in this tab.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    drop.toggleAttribute("data-over", type === "dragover");
    if (type === "drop") choose(event.dataTransfer.files[0]);
  });
}

// Back may restore the page as it was left, locked.
addEventListener("pageshow", ({ persisted }) => persisted && picker.disabled && location.reload());
