// @ts-check
// What POST /import answers, whether it reads the file or refuses it.

/**
 * @typedef {{header: string, role: string, fits: string[]}} Column
 * @typedef {"header" | "deal" | "future" | "left_out" | "fault" | "asked" | "unread"} Use
 * @typedef {{row: number, use: Use, cells: string[], deals: number[]}} GridRow
 *
 * @typedef {object} Reading Absent if the file could not be opened.
 * @property {string} [format]
 * @property {string[]} [sheets]
 * @property {Column[]} [columns]
 * @property {GridRow[]} [grid]
 * @property {string | null} [date_order]
 *
 * @typedef {Record<string, string>} Options Some of the import's query.
 *
 * @typedef {object} Answer One way to settle a question, and what the file would then hold.
 * @property {string} label
 * @property {Options} options
 * @property {number} deals
 * @property {number} net_cents
 * @property {number | null} opening_cents
 * @property {number} problems
 *
 * @typedef {object} Arrival One player's new deals.
 * @property {string} player
 * @property {number} deals
 * @property {string} first_day
 * @property {string} last_day
 * @property {number} net_cents
 *
 * @typedef {object} SampleDeal
 * @property {number} row
 * @property {string} played_at
 * @property {boolean} date_only
 * @property {string} player
 * @property {string} game
 * @property {number} cards
 * @property {number} net_cents
 * @property {string} note
 *
 * @typedef {object} Outcome
 * @property {number} imported
 * @property {number} duplicates
 * @property {number} bankroll_entries
 * @property {{buy_in_cents: number, payout_cents: number}} totals
 * @property {Arrival[]} arriving
 * @property {string[]} new_players
 * @property {string[]} notices
 * @property {string[]} warnings
 * @property {Answer[]} offers
 * @property {SampleDeal[]} sample
 *
 * @typedef {{row: number, column: string, cell: string, cause: string}} Problem
 *
 * @typedef {object} Refusal
 * @property {number} status 0 if no answer came
 * @property {string} message
 * @property {string} [reason]
 * @property {string} [question]
 * @property {string} [option]
 * @property {Answer[]} [answers]
 * @property {Problem[]} [problems]
 */

export {};
