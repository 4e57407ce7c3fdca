// @ts-check
// Changes that a page has shown and the server has not confirmed, kept so that they outlive the page.

import { recall, remember } from "./storage.js";

/** @import { Action, Playthrough } from "./playthroughs.js" */

/**
 * Only one that has been sent has a `requestId`. `steps` let the next page draw it before it is answered.
 * @typedef {{action: Action, body: object, requestId?: string, steps?: object[]}} Change
 */

/**
 * Browsers hold this shape: add to it, and rename nothing.
 * @typedef {Record<string, {revision: number, changes: Change[]}>} Stored by playthrough
 */

const KEY = "unsent";
const DEALS_KEPT = 30;

const stored = () => /** @type {Stored} */ (recall(KEY) ?? {});

/**
 * @param {Playthrough} playthrough at the revision that the first change is for
 * @param {Change[]} changes
 */
export function keepUnsent({ id, revision }, changes) {
  const others = Object.entries(stored()).filter(([each]) => each !== id);
  remember(KEY, Object.fromEntries([...others, [id, { revision, changes }]].slice(-DEALS_KEPT)));
}

/**
 * Whether this browser has seen a later revision, as when the last page sent while this one loaded.
 * @param {Playthrough} playthrough
 */
export const isBehind = ({ id, revision }) => revision < (stored()[id]?.revision ?? 0);

/**
 * Those that have changes waiting, each at the revision that its first change is for.
 * @returns {Playthrough[]}
 */
export const unsentPlaythroughs = () =>
  Object.entries(stored())
    .filter(([, { changes }]) => changes.length)
    .map(([id, { revision }]) => ({ id, revision }));

/**
 * What an earlier page left to send. It `isOvertaken` if the deal has since been played elsewhere.
 * @param {Playthrough} playthrough as the server has it now
 * @returns {{changes: Change[], isOvertaken: boolean}}
 */
export function unsentOf(playthrough) {
  const { revision = playthrough.revision, changes = [] } = stored()[playthrough.id] ?? {};
  if (revision === playthrough.revision) return { changes, isOvertaken: false };
  const [first, ...rest] = changes;
  const hasArrived = !first || first.requestId === playthrough.request_id;
  keepUnsent(playthrough, hasArrived ? rest : []);
  return { changes: hasArrived ? rest : [], isOvertaken: !hasArrived };
}
