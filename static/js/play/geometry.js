// Where piles and cards lie, in pixels. Pure arithmetic on a game's layout.

export const HIDDEN = "??";

const ASPECT = 1.4;
const GAP = 0.08; // of a card's width
const WIDEST_CARD = 150;
// Large cards still read when a long column closes up further, so they need less height.
const ROOMY_HEIGHT = 0.88;
const ROOMY_FROM_PX = 62;
const FINGER_PX = 44; // small cards fan wider, while there is room, so that each can be tapped
const WIDEST_STEP = 0.6;
const WIDEST_HIDDEN = 0.32; // backs spread out too, with height that the faces do not want
const WIDEST_PITCH = 1.24; // spare width spreads the piles this far, in card widths

// How much of a covered card shows along a fan: by choice, and at least while there is room.
const STEPS = {
  down: { up: 0.38, leastUp: 0.27, hidden: 0.15, leastHidden: 0.045, spreads: true },
  right: { up: 0.46, leastUp: 0.44, hidden: 0.12, leastHidden: 0.045 },
};

/** Fits the first arrangement, which is a real table's, unless its cards would be small. */
export function arrange(layout, width, height, mirrored, wantsLowStock = false) {
  const low = wantsLowStock ? lowPiles(layout) : [];
  const lowRows = low.length ? 1 : 0;
  const cardWidth = (each) =>
    Math.min(width / (each.width * (1 + GAP)), height / ((each.height + lowRows) * (ASPECT + GAP)));
  const [usual] = layout.arrangements;
  const roomy = cardWidth({ ...usual, height: usual.height * ROOMY_HEIGHT });
  const isRoomy = opensDown(usual) && roomy >= ROOMY_FROM_PX;
  const best = isRoomy ? usual : layout.arrangements.reduce((a, b) => (cardWidth(b) > cardWidth(a) ? b : a));
  const w = Math.floor(Math.min(isRoomy ? roomy : cardWidth(best), WIDEST_CARD));
  const h = w * ASPECT;
  const pitchX = Math.min(width / best.width, w * WIDEST_PITCH);
  const pitchY = h + w * GAP;
  const left = (width - pitchX * best.width + pitchX - w) / 2;
  // With no fan that needs the depth, the cards lie in the middle.
  const top = (w * GAP + (opensDown(best) ? 0 : height - best.height * pitchY)) / 2;

  const spots = new Map();
  for (const spot of mirrored && isHanded(layout) ? mirror(layout, best) : best.spots) {
    const x = Math.round(left + spot.x * pitchX);
    const isLow = low.includes(spot.pile) && best === usual;
    const y = Math.round(isLow ? height - pitchY : top + spot.y * pitchY);
    const [toEdge, pitch] = spot.fan === "right" ? [width - x - w, pitchX] : [height - lowRows * (pitchY + w * GAP) - y - h - 1, pitchY];
    const slack = spot.room === null ? toEdge : (spot.room - 1) * pitch;
    spots.set(spot.pile, { x, y, fan: spot.fan, shown: spot.shown, slack, order: spots.size });
  }
  return { w, h, spots, lowHeight: best === usual ? lowRows * pitchY : 0 };
}

/** The stock and the waste, where they lie above columns and so are far from the thumb. */
function lowPiles({ piles, arrangements: [usual] }) {
  const names = piles.filter(({ role }) => role === "stock" || role === "waste").map(({ name }) => name);
  const areOnTop = usual.spots.every(({ pile, y }) => y === 0 || !names.includes(pile));
  return opensDown(usual) && areOnTop ? names : [];
}

const opensDown = ({ spots }) => spots.some(({ fan, room }) => fan === "down" && room === null);

/** A table that is all one picture, such as a clock face, has nothing to bring under the thumb. */
const isHanded = ({ piles }) => piles.some(({ role }) => ["stock", "foundation", "cell"].includes(role));

/**
 * Piles of one role cross the table together, so that columns still count from the left. The waste
 * goes with the stock, so that it still fans away from it.
 */
function mirror(layout, { width, spots }) {
  const roles = new Map(layout.piles.map(({ name, role }) => [name, role === "waste" ? "stock" : role]));
  const end = (spot) => spot.x + (spot.fan === "right" ? (spot.room ?? width - spot.x) : 1);
  return spots.map((spot) => {
    const group = spots.filter((each) => roles.get(each.pile) === roles.get(spot.pile));
    const from = Math.min(...group.map((each) => each.x));
    const to = Math.max(...group.map(end));
    return { ...spot, x: width - to + spot.x - from };
  });
}

/** The corner of each card in a pile, bottom first. A fan that is too long closes up. */
export function spread({ w, h }, spot, faces) {
  if (spot.fan === "none") return faces.map(() => ({ x: spot.x, y: spot.y }));
  const size = spot.fan === "down" ? h : w;
  const first = Math.max(0, faces.length - (spot.shown ?? faces.length));
  // Cards just drawn take their places before their faces are known.
  const isHidden = (face) => face === HIDDEN && spot.shown === null;
  const covered = faces.slice(first, -1);
  const hiddenCount = covered.filter(isHidden).length;
  const wanted = { ...STEPS[spot.fan] };
  if (!spot.shown) wanted.up = Math.max(wanted.up, Math.min(FINGER_PX / size, WIDEST_STEP));
  const steps = fit(wanted, spot.slack / size, covered.length - hiddenCount, hiddenCount);

  let offset = 0;
  return faces.map((face, index) => {
    const along = Math.round(offset);
    if (index >= first) offset += size * (isHidden(face) ? steps.hidden : steps.up);
    return spot.fan === "down" ? { x: spot.x, y: spot.y + along } : { x: spot.x + along, y: spot.y };
  });
}

/** Faces give up their spare room first, then backs close up, and only then is an index cut. */
function fit(wanted, slack, upCount, hiddenCount) {
  const share = (taken, count) => (slack - taken) / Math.max(count, 1);
  const roomForHidden = share(upCount * wanted.leastUp, hiddenCount);
  const spare = wanted.spreads ? Math.min(WIDEST_HIDDEN, share((upCount + 2) * wanted.up, hiddenCount)) : 0;
  const hidden = Math.max(wanted.leastHidden, Math.min(wanted.hidden, roomForHidden), spare);
  return { hidden, up: Math.min(wanted.up, share(hiddenCount * hidden, upCount)) };
}

export const contains = (box, x, y) =>
  x >= box.x && x <= box.x + box.w && y >= box.y && y <= box.y + box.h;

export function overlap(a, b) {
  const across = Math.min(a.x + a.w, b.x + b.w) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.h, b.y + b.h) - Math.max(a.y, b.y);
  return Math.max(across, 0) * Math.max(down, 0);
}
