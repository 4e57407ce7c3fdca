// What the pad shows: the last snapshot with the queue played over it, by the server's own rules.

import { isWin, netCents } from "./money.js";
import { seatOf } from "./store.js";

const NO_SESSION = { id: null, name: "", deals: [], count: 0, wins: 0, cards: 0, netCents: 0, lastAt: null };

/** The table as of `now`. With no snapshot it has one seat, for a newcomer. */
export function seatsAt(now, game, snapshot, entries) {
  const breakMs = game.long_break_seconds * 1000;
  return (snapshot?.seats ?? [game.empty_seat]).map((stored) => {
    const seat = unpack(stored);
    for (const entry of entries) {
      if (entry.game !== game.key || entry.status === "refused") continue;
      if (sitsAt(stored, snapshot, entry)) APPLY[entry.kind](seat, entry, game, breakMs);
    }
    if (seat.session.lastAt !== null && now - seat.session.lastAt >= breakMs) close(seat);
    return seat;
  });
}

/** For a game first opened with no network: the players known from another, with no session yet. */
export function borrowSeats(game, snapshots) {
  const known = Object.values(snapshots).find(Boolean);
  if (!known) return null;
  return { ...known, seats: known.seats.map(({ player, former_ids }) => ({ ...game.empty_seat, player, former_ids })) };
}

function sitsAt(stored, snapshot, entry) {
  if (entry.player_id) return seatOf(snapshot, entry.player_id) === stored;
  return !snapshot || (snapshot.is_guest && stored === snapshot.seats[0]);
}

function unpack({ player, session, deals, rules, passes, stakes }) {
  const seat = { id: player.id, name: player.name, bankrollCents: player.bankroll_cents, rules, passes, stakes };
  if (!session) return { ...seat, session: NO_SESSION };
  return {
    ...seat,
    session: {
      id: session.id,
      name: session.name,
      deals: deals.map(({ id, cards, won, extra, net_cents, played_at, note }) => (
        { id, cards, won, extra, netCents: net_cents, at: played_at, note }
      )),
      count: session.totals.deals,
      wins: session.totals.wins,
      cards: session.totals.cards,
      netCents: session.totals.net_cents,
      lastAt: Date.parse(session.last_played_at),
      stopLossCents: session.stop_loss_cents,
      goalCents: session.goal_cents,
    },
  };
}

function close(seat) {
  seat.session = NO_SESSION;
}

function book(seat, deal, sign, changes) {
  const { session } = seat;
  seat.bankrollCents += sign * deal.netCents;
  seat.session = {
    ...session,
    count: session.count + sign,
    wins: session.wins + sign * deal.won,
    cards: session.cards + sign * deal.cards,
    netCents: session.netCents + sign * deal.netCents,
    ...changes,
  };
}

const APPLY = {
  deal(seat, { id, cards, won: said, extra, at, note, status }, game, breakMs) {
    if (seat.session.deals.some((deal) => deal.id === id)) return;
    const time = Date.parse(at);
    if (time - (seat.session.lastAt ?? time) >= breakMs) close(seat);
    const won = said ?? isWin(game, cards);
    const deal = { id, cards, won, extra, at, note, netCents: netCents(game, seat.stakes, cards), unsent: status !== "sent" };
    const deals = [deal, ...seat.session.deals].sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
    book(seat, deal, 1, { deals, lastAt: Math.max(time, seat.session.lastAt ?? time) });
  },
  undo(seat, { id }) {
    const deal = seat.session.deals.find((each) => each.id === id);
    if (deal) book(seat, deal, -1, { deals: seat.session.deals.filter((each) => each !== deal) });
  },
  end: close,
};

/** ISO 8601 to the second, with this phone's offset. */
export function stamp(time) {
  const offset = -new Date(time).getTimezoneOffset();
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  const local = new Date(time + offset * 60000).toISOString().slice(0, 19);
  return `${local}${offset < 0 ? "-" : "+"}${two(Math.abs(offset) / 60)}:${two(Math.abs(offset) % 60)}`;
}
