// Reads games as {rules, deck, log, after}, and writes each one's table after so many moves.

import { json } from "node:stream/consumers";
import { replay } from "../../../static/js/own/playing.js";
import { sweepSteps, tableOf } from "../../../static/js/rules/view.js";

const tables = ({ rules, deck, log, after }) =>
  after.map((made) => {
    const { position, floor } = replay({ rules, deck, log: log.slice(0, made) });
    const isWon = tableOf(position, true).cards === 52;
    return { ...tableOf(position, isWon), floor, steps: sweepSteps(position) };
  });

process.stdout.write(JSON.stringify((await json(process.stdin)).map(tables)));
