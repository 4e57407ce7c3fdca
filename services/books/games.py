"""Checking a game, its rules and a count against the catalogue."""

from ledger.stakes import NO_MONEY, Stakes
from ledger.totals import Totals
from services.errors import Invalid
from solitaire.cards import NotationError, count_tops, quoted
from solitaire.catalogue import GAMES, KLONDIKE
from solitaire.game import Game


def game_named(key: str | None) -> Game:
    if key is None:
        return KLONDIKE
    if key not in GAMES:
        raise Invalid(f"There is no game {quoted(key)}. Choose from: {', '.join(GAMES)}.", "game")
    return GAMES[key]


def rules_named(game: Game, key: str | None) -> str:
    if key is None:
        return game.default_rules
    if key not in game.rules:
        choices = ", ".join(game.rules)
        raise Invalid(f"{game.name} has no rules {quoted(key)}. Choose from: {choices}.", "rules")
    return key


def settle(
    game: Game,
    cards: int | None,
    tops: dict[str, str | None] | None,
    won: bool | None,
    rules: str | None = None,
    *,
    how_to_say: str = "with won",
) -> tuple[int, bool]:
    """A deal's count and whether it was won, from whatever the player gave.

    Where the count alone cannot tell, the refusal asks, and `how_to_say` ends that question.
    """
    if tops is not None:
        from_tops = _count_from_tops(game, tops)
        if cards not in (None, from_tops):
            raise Invalid(f"The tops add up to {from_tops} cards, but cards says {cards}.", "tops")
        cards = from_tops
    if cards is None:
        raise Invalid(
            "Give the number of cards on the foundations, or their tops."
            if has_tops(game)
            else f"Give the count: {game.count.label.lower()}.",
            "cards",
        )
    count = game.count
    if not count.low <= cards <= count.high:
        limits = f"{count.low} to {count.high} {count.unit}"
        raise Invalid(f"A deal of {game.name} ends with {limits}, not {cards}.", "cards")
    is_win = count.is_win(cards)
    if is_win and not game.rules[rules or game.default_rules].count_settles_win:
        if won is None:
            question = f"A deal can be won or lost at {cards} {count.unit}. Say which"
            raise Invalid(f"{question}, {how_to_say}.", "won", reason=f"{question}.")
        return cards, won
    if won not in (None, is_win):
        verdict = "a win" if is_win else "not a win"
        raise Invalid(f"Won or lost disagrees with the count: {cards} is {verdict}.", "won")
    return cards, is_win


def has_tops(game: Game) -> bool:
    """Whether its count is four foundations that each rise from the Ace."""
    return game.takes_stakes and (game.count.low, game.count.high) == (0, 52)


def _count_from_tops(game: Game, tops: dict[str, str | None]) -> int:
    if not has_tops(game):
        raise Invalid(f"Tops do not give the count in {game.name}. Give cards.", "tops")
    try:
        return count_tops(tops)
    except NotationError as error:
        raise Invalid.naming("tops", str(error)) from error


def usual_stakes(game: Game) -> Stakes:
    """The game's traditional stakes. Most games have none, and are played for no money."""
    return Stakes(*game.wagers[0][1:]) if game.wagers else NO_MONEY


def checked_stakes(game: Game, stakes: Stakes) -> Stakes:
    """These stakes, unless the game cannot be played for money."""
    if not game.takes_stakes and stakes != NO_MONEY:
        raise Invalid(
            f"{game.name} has no foundations, so it is not played for money.", "buy_in_cents"
        )
    return stakes


def checked_extra(game: Game, extra: int | None) -> int | None:
    """This second number, such as FreeCell's moves, unless the game tracks none."""
    if extra is not None and game.extra is None:
        raise Invalid(f"{game.name} tracks no second number.", "extra")
    return extra


def rank(game: Game, totals: Totals) -> tuple[bool, int, int, float]:
    """A sort key, best first: by money, then wins, then average count, with the unplayed last.

    A game of rounds ignores the wins. The pad has a copy of this, for when it is offline.
    """
    average = totals.cards / totals.deals if totals.deals else 0
    return (
        not totals.deals,
        -totals.net_cents,
        0 if game.round else -totals.wins,
        average if game.count.fewer_is_better else -average,
    )
