"""Turning the kernels' steps into moves at the table, and trimming the needless ones."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from solitaire.cards import Card
from solitaire.games.klondike import COLUMNS, Klondike, can_build, can_go_up
from solitaire.moves import TURN_OVER, Move
from solitaire.position import Position


class Intent(NamedTuple):
    """A card to move, home or to a column. The draws and hops that it needs are left out."""

    card: Card
    to_home: bool


def moves_for(rules: Klondike, position: Position, intent: Intent) -> list[Move] | None:
    """The moves that carry out an intent, or None if it cannot be done from here."""
    card, to_home = intent
    target = (
        ("F" + card.suit if can_go_up(position, card) else None)
        if to_home
        else _taker(position, card)
    )
    if target is None or card not in position.faces:
        return None
    card_id = position.faces.index(card)
    source, ids = next(pile for pile in position.piles.items() if card_id in pile[1])
    if source in ("S", "W"):
        draws = _draws_to(rules, position, card_id)
        return None if draws is None else [*draws, Move("W", target)]
    run = len(ids) - ids.index(card_id)
    if card_id not in position.face_up or (run > 1 and source not in COLUMNS):
        return None
    if not to_home or run == 1:
        return [Move(source, target, run)]
    twin = _taker(position, position.showing(source)[1 - run])
    return [Move(source, twin, run - 1), Move(source, target)] if twin else None


def _taker(position: Position, card: Card) -> str | None:
    return next((column for column in COLUMNS if can_build(card, position.top(column))), None)


def _draws_to(rules: Klondike, position: Position, card_id: int) -> list[Move] | None:
    draws: list[Move] = []
    while position.piles["W"][-1:] != (card_id,):
        move = rules.stock_move(position)
        if move is None or (move == TURN_OVER and move in draws):
            return None
        draws.append(move)
        position = rules.apply(position, move)
    return draws


def play_out(
    rules: Klondike, position: Position, intents: Iterable[Intent]
) -> tuple[list[Move], Position] | None:
    """The moves that carry out the intents, and the position reached. None if one cannot be.

    The position must know every card that they use.
    """
    line = []
    for intent in intents:
        moves = moves_for(rules, position, intent)
        if moves is None:
            return None
        for move in moves:
            position = rules.apply(position, move)
        line += moves
    return line, position


def trim(rules: Klondike, position: Position, intents: list[Intent]) -> list[Move]:
    """The intents' moves, without needless builds or trips home and back."""
    line, end = play_out(rules, position, intents) or ([], position)
    index, length_at_last_sweep = 0, len(line)
    while index < len(intents):
        for trial in _shortcuts(intents, index):
            played = play_out(rules, position, trial)
            if played and len(played[0]) < len(line) and rules.score(played[1]) >= rules.score(end):
                intents, line = trial, played[0]
                break
        else:
            index += 1
        if index >= len(intents) and len(line) < length_at_last_sweep:
            index, length_at_last_sweep = 0, len(line)
    return line


def without_round_trips(rules: Klondike, position: Position, intents: list[Intent]) -> list[Move]:
    """The intents' moves, without sending a card home only to bring it back, where possible."""
    for intent in [
        each for each in intents if each.to_home and each._replace(to_home=False) in intents
    ]:
        trials = _shortcuts(intents, intents.index(intent)) if intent in intents else ()
        is_in_talon = intent in intents and _is_in_talon(position, intents, intents.index(intent))
        # Left in the talon, the card would shift the triples.
        possible = (each for each in list(trials)[is_in_talon:] if play_out(rules, position, each))
        intents = next(possible, intents)
    return (play_out(rules, position, intents) or ([], position))[0]


def _is_in_talon(position: Position, intents: list[Intent], index: int) -> bool:
    card, talon = intents[index].card, position.piles["S"] + position.piles["W"]
    has_moved = any(earlier.card == card for earlier in intents[:index])
    return not has_moved and any(position.faces[each] == card for each in talon)


def _shortcuts(intents: list[Intent], index: int) -> Iterator[list[Intent]]:
    card, to_home = intents[index]
    before, after = intents[:index], intents[index + 1 :]
    if not to_home:
        yield before + after
    elif Intent(card, False) in after:
        back = after.index(Intent(card, False))
        rest = after[:back] + after[back + 1 :]
        yield before + rest
        yield [*before, Intent(card, False), *rest]
