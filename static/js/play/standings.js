// @ts-check
// Whether the deal on the table counts in the standings with friends.

const ID = "with-friends";

/** @type {string | null} the finished deal that the line was last asked about */
let asked = null;

/**
 * Takes the line afresh from the deal's own page when it ends, since the player may have dealt
 * again, left or been removed since this page was served. With no answer it says nothing.
 * @param {{id: string, status: string, practice: boolean}} state
 */
export async function sayIfItCounts({ id, status, practice }) {
  const line = document.getElementById(ID);
  if (!line || practice || status === "playing" || asked === id) return;
  asked = id;
  line.replaceChildren();
  const html = await fetch(`/play/${id}`)
    .then((response) => response.text())
    .catch(() => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById(ID);
  if (fresh && asked === id) line.replaceChildren(...fresh.childNodes);
}
