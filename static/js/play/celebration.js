// A win: the cards leap from wherever they ended, top ones first, and bounce away across the table.
// Each is back in its place as soon as it is out of sight.

const FRAME_MS = 33;
const ALL_AWAY_MS = 3900;

/** Starts the show, and returns a function that stops it. */
export function celebrate(board) {
  const cards = [...board.cards.values()].sort((a, b) => b.index - a.index);
  const leaps = cards.map(({ element, box }, order) => {
    const frames = bounces(box, board.element).map((transform) => ({ transform, zIndex: 1000 + order }));
    const timing = { duration: frames.length * FRAME_MS, delay: 250 + (order * ALL_AWAY_MS) / cards.length };
    return element.animate(frames, timing);
  });
  return () => leaps.forEach((leap) => leap.cancel());
}

function bounces({ x, y, w, h }, { clientWidth: width, clientHeight: height }) {
  const floor = height - h - y;
  const toFarSide = Math.random() < 0.8 === x > width / 2 ? -1 : 1;
  const speed = toFarSide * width * (0.011 + Math.random() * 0.014);
  const spin = (Math.random() - 0.5) * 12;
  let [dx, dy, fall] = [0, 0, -height * Math.random() * 0.025];
  const path = [];
  while (Math.abs(x + dx + w / 2 - width / 2) < width / 2 + 2 * w) {
    path.push(`translate(${dx}px, ${dy}px) rotate(${spin * path.length}deg)`);
    fall += height * 0.005;
    [dx, dy] = [dx + speed, dy + fall];
    if (dy > floor) [dy, fall] = [floor, fall * -0.75];
  }
  return path;
}
