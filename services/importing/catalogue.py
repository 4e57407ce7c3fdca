"""Answering the file reader's questions about games, since `ledger` does not know them."""

from collections.abc import Mapping

from ledger.importing.deals import Terms
from ledger.importing.problems import BadCell
from services.books import games
from services.errors import Invalid
from solitaire.catalogue import GAMES, KLONDIKE

_KLONDIKE_BY_OTHER_NAMES = ("", "vegas", "solitaire", "vegas solitaire", "vegas klondike")
_VEGAS_DRAWS = {"1": "draw1-pass1", "3": "draw3-pass3"}


class GameCatalogue:
    def terms(self, game: str, rules: str) -> Terms:
        is_klondike = game.casefold() in _KLONDIKE_BY_OTHER_NAMES
        found = (
            KLONDIKE
            if is_klondike
            else GAMES[_key("game", game, {k: g.name for k, g in GAMES.items()})]
        )
        names = {key: each.name for key, each in found.rules.items()}
        if found is KLONDIKE:
            rules = _VEGAS_DRAWS.get(rules.casefold().removeprefix("draw").strip(" -"), rules)
        rules_key = _key("rules", rules, names) if rules else found.default_rules
        return Terms(
            found.key, rules_key, games.usual_stakes(found), found.count.best, found.takes_stakes
        )

    def is_win(self, game: str, rules: str, cards: int, won: bool | None) -> bool:
        count = GAMES[game].count
        if count.opens_at is not None and count.opens_at <= cards < count.low and not won:
            return False  # an online deal that had only just begun
        try:
            return games.settle(GAMES[game], cards, None, won, rules)[1]
        except Invalid as refusal:
            if refusal.field == "won":
                if won is None:
                    raise BadCell("cards", "could be a win or a loss; add a won column") from None
                raise BadCell("won", f"disagrees with the count, {cards}") from None
            cause = f"is impossible: a deal ends with {count.low} to {count.high} {count.unit}"
            raise BadCell("cards", cause) from None


def _key(role: str, written: str, names: Mapping[str, str]) -> str:
    for key, name in names.items():
        if written.casefold() in (key, name.casefold()):
            return key
    raise BadCell(role, f"is not one of: {', '.join(names)}")
