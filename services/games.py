"""Checking a game, its rules and a count against the catalogue."""

from services.errors import Invalid
from solitaire.cards import NotationError, count_tops, quoted
from solitaire.catalogue import GAMES, KLONDIKE, Game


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
    game: Game, cards: int | None, tops: dict[str, str | None] | None, won: bool | None
) -> tuple[int, bool]:
    """A deal's count and whether it was won, from whatever the player gave."""
    if tops is not None:
        try:
            from_tops = count_tops(tops)
        except NotationError as error:
            raise Invalid(f"tops: {error}", "tops") from error
        if cards not in (None, from_tops):
            raise Invalid(f"The tops add up to {from_tops} cards, but cards says {cards}.", "tops")
        cards = from_tops
    if cards is None:
        raise Invalid("Give the number of cards on the foundations, or their tops.", "cards")
    count = game.count
    if not count.low <= cards <= count.high:
        limits = f"{count.low} to {count.high} {count.unit}"
        raise Invalid(f"A deal of {game.name} ends with {limits}, not {cards}.", "cards")
    is_win = count.is_win(cards)
    if won not in (None, is_win):
        verdict = "a win" if is_win else "not a win"
        raise Invalid(f"won disagrees with the count: a count of {cards} is {verdict}.", "won")
    return cards, is_win
