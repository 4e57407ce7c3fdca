// @ts-check
// Steps through a finished deal: the player's game with its mistakes, the coach's, and par.

import { byId, write } from "../lib/elements.js";
import { newId } from "../lib/ids.js";
import { sendAction } from "../lib/playthroughs.js";
import { post } from "../lib/requests.js";
import { pointOut } from "../play/pieces.js";
import { offerThrees } from "../play/threes.js";
import { counted, describeChange, passText } from "../play/words.js";
import { develop, shared } from "./film.js";
import { drawGraph } from "./graph.js";
import { showNote } from "./notes.js";
import { costing, nameMove, summary, whatYouDid } from "./words.js";

/** @import { Board } from "../play/board.js" */
/** @import { Films, Findings, Frame, LineName, Moment, Note, Table } from "./shapes.js" */
/** @typedef {{name: LineName | "better", frames: Frame[], tables: Table[], from: number}} Line */
/** @typedef {{id: string, revision: number, moves_made: number}} Practice */

const STEP_MS = 800;

/** @type {LineName[]} */
export const LINES = ["player", "coach", "par", "from_slip"];

const ENDED_BY = {
  player: "You",
  coach: "The coach",
  par: "The best line",
  from_slip: "This line",
};

export class Review {
  /** @type {Moment[]} */
  moments;
  #board;
  #setup;
  #findings;
  #films;
  #own;
  #line;
  #step = 0;
  #isOpening = true; // the summary comes first, even where the first move was a mistake
  /** @type {number | null} */
  #timer = null;
  /** @type {Map<string, string>} so that a second press finds the same practice deal */
  #retryIds = new Map();

  /**
   * @param {Board} board
   * @param {{id: string, passes: number | null, unit: string, highest: number, has_coach: boolean,
   *   lessons: Record<string, string>}} setup
   * @param {Findings} findings
   * @param {Films} films
   */
  constructor(board, setup, findings, films) {
    this.#board = board;
    this.#setup = setup;
    this.#findings = findings;
    this.#films = films;
    this.moments = (findings.mistakes ?? []).map((each, at) => ({
      ...each,
      ...films.mistakes[at],
    }));
    this.#own = this.#lineOf("player", films.player);
    this.#line = this.#own;
    byId("line-from_slip").hidden = setup.has_coach || !findings.slip;
    byId("line-coach").hidden = !findings.mistakes;
    byId("next-mistake").hidden = this.moments.length === 0;
    board.jump(this.#own.tables[0]);
    this.#show();
  }

  /** The mistake that the player made from the table shown, if they made one. */
  get moment() {
    if (this.#line !== this.#own || this.#isOpening) return undefined;
    return this.moments.find(({ moves_made }) => moves_made === this.#step);
  }

  get marks() {
    return this.#line === this.#own ? this.moments.map(({ moves_made }) => moves_made) : [];
  }

  /** @param {Moment} moment */
  before({ moves_made }) {
    const played = this.#films.player[moves_made];
    return {
      table: this.#own.tables[moves_made],
      played,
      deed: whatYouDid(played, this.#films.deck),
    };
  }

  /**
   * The table once the coach's move is made or, if that is a draw, all the draws that it begins.
   * @param {Moment} moment
   */
  afterBetter({ moves_made, better }) {
    const played = better.findIndex(({ move }) => !["S-W", "W-S"].includes(move));
    const made = played < 0 ? better : better.slice(0, Math.max(played, 1));
    const frames = [...this.#own.frames.slice(0, moves_made), ...made];
    return this.#lineOf("better", frames).tables[frames.length];
  }

  /** @param {number} step */
  go(step) {
    this.pause();
    this.#isOpening = false;
    this.#step = Math.max(0, Math.min(this.#line.frames.length, step));
    this.#show();
  }

  /** @param {number} by */
  step(by) {
    this.go(this.#step + by);
  }

  /** @param {LineName} name */
  choose(name) {
    if (byId(`line-${name}`).hidden) return;
    const from = name === "from_slip" ? this.#findings.slip?.moves_made : 0;
    this.#line = name === "player" ? this.#own : this.#lineOf(name, this.#films[name], from);
    this.pause();
    this.#isOpening = true;
    this.#step = this.#line.from;
    this.#show();
  }

  /** The costliest to begin with, and then the one after the table shown, or else the first. */
  nextMistake() {
    const passed = {
      player: this.#step,
      better: this.#line.from,
      coach: -1,
      par: -1,
      from_slip: -1,
    };
    const later = this.moments.find(({ moves_made }) => moves_made > passed[this.#line.name]);
    const next = this.#isOpening ? this.#costliest : (later ?? this.moments[0]);
    if (!next) return;
    this.#line = this.#own;
    this.go(next.moves_made);
  }

  /** Plays the coach's moves in place of the mistake. */
  showBetter() {
    if (!this.moment) return;
    const { moves_made, better } = this.moment;
    const frames = [...this.#own.frames.slice(0, moves_made), ...better];
    this.#line = this.#lineOf("better", frames, moves_made);
    this.#advance();
    if (better.length > 1) this.togglePlay();
  }

  togglePlay() {
    if (this.#timer !== null) return this.step(0);
    if (this.#step === this.#line.frames.length) this.#step = this.#line.from;
    if (this.#line.frames.length) this.#timer = setInterval(() => this.#advance(), STEP_MS);
    this.#show();
  }

  pause() {
    clearInterval(this.#timer ?? undefined);
    this.#timer = null;
  }

  /** Starts practice at the table shown, and resolves to its id. */
  async retry() {
    this.step(0);
    const frames = this.#line.frames.slice(0, this.#step);
    const key = frames.map(({ move }) => move).join(" ");
    if (!this.#retryIds.has(key)) this.#retryIds.set(key, newId());
    const own = shared(frames, this.#own.frames);
    const body = { id: this.#retryIds.get(key), moves_made: own };
    const { id, revision, moves_made } = /** @type {Practice} */ (
      await post(`/playthroughs/${this.#setup.id}/retry`, body)
    );
    const moves = frames.slice(own).map(({ move }) => move);
    if (moves.length && moves_made === own) await sendAction({ id, revision }, "moves", { moves });
    return id;
  }

  /** After coming back from a retry, the next one starts afresh. */
  forgetRetries() {
    this.#retryIds.clear();
  }

  /**
   * @param {Line["name"]} name
   * @param {Frame[]} frames
   * @returns {Line}
   */
  #lineOf(name, frames, from = 0) {
    return { name, frames, from, tables: develop(this.#films, frames, this.#setup.passes) };
  }

  #advance() {
    this.#isOpening = false;
    this.#step += 1;
    if (this.#step === this.#line.frames.length || this.moment) this.pause();
    this.#show();
  }

  #show() {
    const { name, frames, tables } = this.#line;
    const [step, last, moment] = [this.#step, frames.length, this.moment];
    const isPlaying = this.#timer !== null;
    this.#board.draw(tables[step]);
    byId("note").setAttribute("aria-live", isPlaying ? "off" : "polite");
    showNote(moment ? this.#blame(moment) : this.#caption());
    this.#offerLesson(
      moment ?? (this.#isOpening && name === "player" ? this.#costliest : undefined),
    );
    offerThrees(byId("threes"), moment?.threes);
    const change = step && describeChange(this.#board.layout, tables[step - 1], tables[step]);
    write(byId("spoken"), (!isPlaying && change) || "");
    pointOut(this.#board, "is-slip");
    pointOut(this.#board, "is-hinted", name === "player" ? moment?.better[0] : frames[step]);
    if (moment) pointOut(this.#board, "is-slip", frames[step]);
    this.#showPlace();
    for (const line of LINES) byId(`line-${line}`).setAttribute("aria-pressed", `${line === name}`);
    for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", `${step === 0}`);
    for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", `${step === last}`);
    byId("play").classList.toggle("is-playing", isPlaying);
    write(byId("next-mistake"), this.#isOpening ? "Show me" : "Next mistake");
    write(byId("learn"), moment ? "Show the better move" : "Find the better move");
    byId("learn").hidden = this.moments.length === 0;
    byId("retry").toggleAttribute("disabled", tables[step].status === "won");
  }

  get #costliest() {
    return [...this.moments].sort((a, b) => b.lost_cards - a.lost_cards)[0];
  }

  /** @param {Moment} moment */
  #blame(moment) {
    const habit = moment.habit ? ` Your lesson: ${this.#setup.lessons[moment.habit]}.` : "";
    const title = costing(moment, this.before(moment).deed);
    return { title, text: `Better: ${moment.reason}${habit}` };
  }

  /** @param {Moment} [moment] */
  #offerLesson(moment) {
    const href = moment?.habit ? `/learn/${moment.habit}` : "/learn";
    Object.assign(byId("lesson"), { hidden: !moment, href });
    write(byId("lesson"), moment?.habit ? "Take the lesson" : "Lessons");
  }

  #showPlace() {
    const { tables, frames } = this.#line;
    const [step, table] = [this.#step, tables[this.#step]];
    const expected = this.#line === this.#own ? this.#findings.expected : undefined;
    const place = `Move ${step} of ${frames.length}`;
    const outlook = expected ? [`${expected[step].toFixed(1)} expected`] : [];
    const { has_coach, unit, passes } = this.#setup;
    const pass = has_coach || passes !== 1 ? [passText(table)] : [];
    const count = has_coach ? `${table.cards} on the foundations` : counted(table.cards, unit);
    write(byId("place"), [place, ...pass, count, ...outlook].join(" · "));
    Object.assign(byId("slider"), { max: frames.length, value: step });
    byId("slider").setAttribute("aria-valuetext", [place, ...outlook].join(", "));
    const counts = tables.map(({ cards }) => cards);
    const graph = expected
      ? { label: "Cards expected", counts: expected, marks: this.moments }
      : { label: has_coach ? "Cards on the foundations" : "The count", counts, marks: [] };
    drawGraph({ ...graph, highest: this.#setup.highest, made: counts[frames.length] }, step);
  }

  /** @param {Frame} frame */
  #named(frame) {
    return (!this.#setup.has_coach && frame.says) || nameMove(frame, this.#films.deck);
  }

  /** @returns {Note} */
  #caption() {
    const { name, frames, tables, from } = this.#line;
    const step = this.#step;
    const ending =
      name === "better"
        ? "That is as far as the coach could plan."
        : `${ENDED_BY[name]} ended with ${counted(tables[step].cards, this.#setup.unit)}.`;
    const then = frames[step] ? `Next: ${this.#named(frames[step])}.` : ending;
    if (step !== from && step > 0) {
      const title = name === "better" && step > from ? "The better way" : `Move ${step}`;
      return { title: `${title}: ${this.#named(frames[step - 1])}.`, text: then };
    }
    if (name === "player") return summary(this.#findings);
    const made = counted(tables[frames.length].cards, this.#setup.unit);
    const openings = {
      coach: [`The coach made ${made}.`, "It saw only what you could see."],
      par: [
        `The best possible is ${made}.`,
        "It is played with every card known, so no one can expect it.",
      ],
      from_slip: [
        `The win was in reach until move ${from + 1}.`,
        "Here is how, with every card known.",
      ],
      better: ["The better way.", ""],
    };
    const [title, text] = openings[name];
    return { title, text: `${text} ${then}` };
  }
}
