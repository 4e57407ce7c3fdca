// @ts-check
// What the table, its dealers and its screen give one another. docs/api.md explains the fields.

/** @import { Trouble } from "../lib/courier.js" */
/** @import { Playthrough } from "../lib/playthroughs.js" */
/** @import { Change } from "../lib/unsent.js" */
/** @import { Books } from "../own/store.js" */

/**
 * `card` is the one picked up, null for the stock's moves. A sweep's steps name none.
 * @typedef {{move: string, shifts: (string | number)[][], card: number | null | undefined}} Step
 * @typedef {Step & {to: string, safe: boolean}} Option
 *
 * A playthrough as a dealer gives it.
 * @typedef {object} State
 * @property {string} id
 * @property {number} revision
 * @property {string} game
 * @property {string} rules
 * @property {string} status
 * @property {boolean} practice
 * @property {boolean} coached
 * @property {number} moves_made
 * @property {Record<string, string[]>} piles
 * @property {Record<string, number[]>} card_ids
 * @property {Option[]} options
 * @property {boolean} certain_win
 * @property {boolean} can_undo with an `undo_refusal`, only by accepting the mark of help
 * @property {boolean} can_redo
 * @property {string | null} undo_refusal
 * @property {boolean} [on_device] some device dealt it
 * @property {boolean} [is_here] this device referees it
 *
 * Picks a legal move, or nothing. `unsettled` names the piles whose options are out of date.
 * @typedef {(options: Option[], table: State, unsettled: Set<string>) => Option | undefined} Choose
 *
 * @typedef {object} Dealer
 * @property {(state: State, step: Step) => State | null} [preview] the cards after a move, new faces and
 *   all. A dealer that has it answers within a frame, so nothing else is drawn ahead of it
 * @property {(state: State) => Promise<Resumed>} resume
 * @property {(state: State, change: Change) => Promise<State>} send
 * @property {(state: State) => Promise<Step[]>} sweep the moves that send up what can go
 * @property {(state: State) => Promise<State>} fetch however long that takes
 * @property {(state: State) => Promise<State | null>} refresh one try, to hear of other screens
 * @property {(state: State) => Promise<Playthrough>} sent as the server knows it, for a hint
 *
 * `changes` are what an earlier page showed and did not send.
 * @typedef {{state: State, changes: Change[], isOvertaken: boolean}} Resumed
 *
 * @typedef {"deal" | "resume" | "move" | "undo" | "redo" | "end" | "refresh"} Cause
 *
 * @typedef {object} View
 * @property {(table: State) => Promise<void>} glimpse moves the cards alone, and resolves once that
 *   is painted. A slow phone has no time for more in one frame
 * @property {(table: State) => void} guess draws a table that is not yet confirmed
 * @property {(state: State, before: State | null, cause: Cause, table: State) => void} confirm
 * @property {(message: string) => void} tell
 * @property {() => void} offerHelp
 * @property {(isBusy: boolean) => void} busy
 * @property {(isSlow: boolean) => void} waiting
 * @property {(trouble: Trouble) => void} trouble
 * @property {() => number} pace the milliseconds between automatic moves
 *
 * @typedef {{name: string, role: string}} Pile
 * @typedef {{rules: string, game?: string, number?: number, deck?: string}} Practice
 *
 * What the page comes with, from routes/pages/table.py.
 * @typedef {object} Setup
 * @property {string} game
 * @property {{piles: Pile[]}} layout
 * @property {boolean} is_forced the game never has more than one move
 * @property {boolean} has_free_undo
 * @property {string} address
 * @property {string[]} rules_drawn
 * @property {string | null} player_id
 * @property {string | null} sitting_id
 * @property {number} buy_in_cents
 * @property {Books | null} books
 * @property {boolean} deals_here
 * @property {string | null} now null on a page that the service worker kept
 * @property {string | null} next_url
 * @property {Practice | null} practice
 * @property {State | null} state
 */

export {};
