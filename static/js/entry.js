// The count entry: shows what a count is worth before it is logged.

const form = document.querySelector("[data-entry]");
const count = form.elements.cards;
const worth = form.querySelector("[data-worth]");
const advice = worth.textContent;
// The server prices every count, so that the page needs no rules about money.
const nets = JSON.parse(form.dataset.nets);

function showWorth() {
  const cards = /^\d+$/.test(count.value.trim()) ? Number(count.value) : -1;
  const verb = cards === 1 ? "card makes" : "cards make";
  worth.textContent = nets[cards] ? `${cards} ${verb} ${nets[cards]} on this deal.` : advice;
}

count.addEventListener("input", showWorth);
showWorth();

// On a phone, focus would raise the keyboard over the total.
if (matchMedia("(pointer: fine)").matches && !document.querySelector("[autofocus]")) {
  count.focus({ preventScroll: true });
}
