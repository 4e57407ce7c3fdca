// @ts-check
// A phone that moves to an address where it has no other scores has nothing to decide.

document.querySelector("main")?.querySelector("form")?.submit();
