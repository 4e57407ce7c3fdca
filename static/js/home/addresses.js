// @ts-check
// A home server's addresses, and which of them work on this phone.

const PATIENCE_MS = 6000; // a .local name can take seconds to look up

const tag = /** @type {HTMLMetaElement} */ (document.querySelector('meta[name="home-addresses"]'));

/** @type {{plain: string, secure: string, check: string}} */
export const home = JSON.parse(tag.content);

/**
 * Whether this very server answers there. Over HTTPS it does only if the phone trusts it.
 * @param {string} origin
 */
const reaches = (origin) =>
  fetch(origin + home.check, { signal: AbortSignal.timeout(PATIENCE_MS) }).then(
    ({ status }) => status === 204,
    () => false,
  );

/** The secure address, or else the plain name, or else the address of this page. */
export async function bestOrigin() {
  if (location.origin === home.secure) return home.secure;
  const [isTrusted, isFound] = await Promise.all([home.secure, home.plain].map(reaches));
  if (isTrusted) return home.secure;
  return isFound ? home.plain : location.origin;
}
