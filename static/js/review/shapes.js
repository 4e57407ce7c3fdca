// @ts-check
// What the server says of a finished deal. Types only.

/**
 * @typedef {{move: string, shifts: [number, string][]}} Step
 * @typedef {Step & {flips: number[], cards: number, pass_number: number, won?: boolean, says?: string}} Frame
 * @typedef {Step & {card: number | null, to: string, tap: boolean}} Option
 * @typedef {"player" | "coach" | "par" | "from_slip"} LineName
 *
 * @typedef {object} Mistake
 * @property {number} moves_made
 * @property {string | null} move
 * @property {number} lost_cards
 * @property {number} lost_cents
 * @property {string} reason
 * @property {boolean} solved
 * @property {string | null} habit
 * @property {boolean} harmless
 * @property {import("../play/threes.js").Threes | null} [threes]
 *
 * @typedef {object} Findings the last seven are missing from one that could not be completed
 * @property {number} cards
 * @property {number} par
 * @property {boolean} proven
 * @property {boolean} [won] whether par wins, in a game other than Klondike
 * @property {number} coach_cards
 * @property {{moves_made: number, move: string | null, proven: boolean} | null} slip
 * @property {string} [takeaway]
 * @property {Mistake[]} [mistakes]
 * @property {number[]} [expected]
 * @property {number} [lost_cards]
 * @property {number} [lost_cents]
 * @property {number} [luck_cards]
 * @property {number} [average_cards]
 *
 * @typedef {{moves_made: number, better: Frame[], options: Option[] | null}} Scene
 * @typedef {Mistake & Scene} Moment
 * @typedef {{deck: string[], card_ids: Record<string, number[]>, face_up: number[], cards: number}} Dealt
 * @typedef {Dealt & Record<LineName, Frame[]> & {mistakes: Scene[]}} Films
 *
 * @typedef {object} Table
 * @property {Record<string, number[]>} card_ids
 * @property {Record<string, string[]>} piles
 * @property {number} cards
 * @property {number} pass
 * @property {number | null} passes
 * @property {"won" | "playing"} status
 *
 * @typedef {{title: string, text: string}} Note
 */

export {};
