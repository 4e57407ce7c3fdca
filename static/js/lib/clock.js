// The time by the server's clock, which decides what session a deal is in. A phone's can be days out.

import { recall, remember } from "./storage.js";

// Less is left alone, so that a slow answer never turns the clock back between two deals.
export const TOLERANCE_MS = 10000;

export const skew = () => recall("pad.skew") ?? 0;

export const now = () => Date.now() + skew();

/** The server read `serverTime` at some moment since this phone read `askedAt`. */
export function setClock(serverTime, askedAt) {
  const [least, most] = [Date.now(), askedAt].map((local) => Date.parse(serverTime) - local);
  const fits = (guess) => guess >= least - TOLERANCE_MS && guess <= most + TOLERANCE_MS;
  if (!fits(skew())) remember("pad.skew", fits(0) ? 0 : least);
}
