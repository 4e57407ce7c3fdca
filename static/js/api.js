// Requests from a page, signed by its cookie and the token in <meta name="csrf-token">.

const TIMEOUT_MS = 8000;

/** The server said no. `details` is its whole answer. */
export class Refused extends Error {
  constructor(status, details) {
    super(details.message ?? "The server refused that. Reload the page and try again.");
    this.status = status;
    this.details = details;
  }
}

/** No usable answer came, so the request may or may not have been carried out. */
export class Unanswered extends Error {}

const tokenTag = () => document.querySelector('meta[name="csrf-token"]');

async function send(url, { headers, ...options }) {
  const token = tokenTag().content;
  let response, answer;
  try {
    response = await fetch(url, {
      ...options,
      headers: { ...headers, "X-CSRFToken": token },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    answer = isJson ? await response.json() : {};
  } catch (cause) {
    throw new Unanswered("The server cannot be reached.", { cause });
  }
  if (response.status >= 500) throw new Unanswered("The server had a fault.");
  if (!response.ok) throw new Refused(response.status, answer);
  return answer;
}

export const get = (path) => send(`/api/v1${path}`, {});

const withBody = (method) => (path, body) =>
  send(`/api/v1${path}`, {
    method,
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

export const post = withBody("POST");
export const patch = withBody("PATCH");
export const remove = (path) => send(`/api/v1${path}`, { method: "DELETE" });

/** For a page that came from the cache, or has outlived its cookie. */
export async function renewToken() {
  tokenTag().content = (await send("/csrf-token", {})).token ?? "";
}

/** Posts to a page's address, as a form would. */
export const postForm = (url, fields) =>
  send(url, { method: "POST", body: new URLSearchParams(fields) });

/** A version 4 UUID. crypto.randomUUID needs HTTPS, which a home network lacks. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
