// Small comforts for forms. Every form works without them.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
for (const field of document.querySelectorAll("input[data-browser-zone]")) field.value = zone;

for (const field of document.querySelectorAll("input[data-select-all]")) {
  field.addEventListener("focus", () => field.select());
}
