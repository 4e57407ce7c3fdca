"""Putting the reason for the coach's move into words that its plan bears out."""

from search import purposes
from search.coach import Choice
from search.games import first_step
from search.purposes import Play
from solitaire.cards import ACE, KING, Card
from solitaire.games.klondike import COLUMNS, FOUNDATIONS, Klondike, can_build, can_go_up
from solitaire.moves import DRAW, TURN_OVER, Move
from solitaire.position import Position

NEAR_PLAYS = 4


def explain(rules: Klondike, position: Position, choice: Choice) -> str:
    """The reason for the first step of the plan."""
    if not choice.plan:
        if rules.is_stuck(position):
            return "No move can make progress. End the deal."
        return "No move that is left can bring another card to the foundations. End the deal."
    plays = purposes.plays_of(rules, position, choice.plan)
    if choice.plan[0] in (DRAW, TURN_OVER):
        drawing = _for_drawing(first_step(choice.plan), plays)
        return drawing + (
            _for_passing_over(rules, position, plays) or _for_delay(rules, position, plays)
        )
    return f"{_action(plays[0])}{_purpose(rules, plays)}."


def _action(play: Play) -> str:
    card, place = play.card.name, _place(play)
    if play.goes_up:
        return f"Send the {card} to the foundations"
    if play.move.source in FOUNDATIONS:
        return f"Bring the {card} back down {place}"
    return f"Put the {card} {place}"


def _place(play: Play) -> str:
    return f"on the {play.onto.name}" if play.onto else "in the empty column"


def _coming_back(plays: list[Play]) -> Play | None:
    """The play that brings the first play's card back down, unless another goes up on it first."""
    first = plays[0]
    later = next((each for each in plays[1:] if first.move.target in each.move[:2]), None)
    return later if later and later.card == first.card else None


def _purpose(rules: Klondike, plays: list[Play]) -> str:
    play, *followers = purposes.chain(plays)
    if play.hidden_below:
        return f": that turns up {_hidden(play)}"
    if play.goes_up and (back := _coming_back(plays)):
        return f": it waits there, until it can come back down {_place(back)}"
    if followers and (followers[-1].hidden_below or not play.goes_up):
        return _for_what_follows(play, followers)
    if card := _brought_to_the_top(rules, plays):
        return f": that shifts the threes, so the next pass brings the {card.name} to the top"
    if play.goes_up:
        return _for_going_up(rules, plays, followers)
    return _for_later(rules, play)


def _hidden(play: Play) -> str:
    hidden = play.hidden_below
    return "the column's last hidden card" if hidden == 1 else f"one of {hidden} hidden cards"


def _for_what_follows(play: Play, followers: list[Play]) -> str:
    follower, last = followers[0], followers[-1]
    name = follower.card.name
    if follower.onto == play.card:
        link = f", so that the {name} can {'follow it' if play.goes_up else 'go on it'}"
    elif play.empties_a_column:
        link = f", so that the {name} can have its column"
    elif play.move.source in FOUNDATIONS:
        link = f", so that the {name} can come down too"
    elif follower.onto and follower.card != play.uncovers:
        link = f": that uncovers the {follower.onto.name}, for the {name} to go on"
    else:
        link = f": that uncovers the {name}, which can {_where(follower)}"
    return link + _for_the_reveal([play, *followers], "That turns up" if last is follower else "")


def _for_the_reveal(chain: list[Play], words: str = "") -> str:
    """A sentence on the card that the chain turns up, if that is only a few plays away.

    A distant reveal would be promised on hint after hint, which is no help.
    """
    if not chain[-1].hidden_below or len(chain) > NEAR_PLAYS:
        return ""
    return f". {words or 'That leads to turning up'} a card in column {chain[-1].move.source[1:]}"


def _where(play: Play) -> str:
    if play.goes_up:
        return "go to the foundations"
    return f"go on the {play.onto.name}" if play.onto else "go in an empty column"


def _brought_to_the_top(rules: Klondike, plays: list[Play]) -> Card | None:
    """A card that the plan plays in the next pass, which would stay covered but for this play."""
    play = plays[0]
    if play.move.source != "W":
        return None
    later = (each for each in plays if each.before.pass_number == play.before.pass_number + 1)
    first = next((each for each in later if each.move.source == "W"), None)
    if first is None:
        return None
    otherwise = purposes.next_pass(rules, purposes.talon_with(play, first.before))
    return None if first.card in otherwise else first.card


def _for_going_up(rules: Klondike, plays: list[Play], followers: list[Play]) -> str:
    play = plays[0]
    if followers:
        return _for_what_follows(play, followers[:1])
    if play.empties_a_column:
        return ": that empties its column"
    if play.card.rank == ACE:
        return ": an Ace is no help in the columns"
    if play.move.source in COLUMNS and rules.is_safe(play.before, play.move):
        return ": no card needs it to build on"
    if plays[-1].goes_up and not plays[-1].hidden_below and play.move.source in COLUMNS:
        return ": it pays"
    return _for_paying(play)


def _for_paying(play: Play) -> str:
    if play.card.rank == KING:
        return ": that completes its suit"
    following = Card(play.card.rank + 1, play.card.suit).name
    return f": it pays, and makes way for the {following}. It can come back down if it is needed"


def _for_later(rules: Klondike, play: Play) -> str:
    """The reason for a play that the rest of the plan does not use. It promises no move."""
    position, after = play.before, rules.apply(play.before, play.move)
    # The waste's top could take the place at once, and the plan does not have it do so.
    wanting = [card for card in purposes.wanting_a_place(rules, after) if card != after.top("W")]
    if play.empties_a_column:
        is_wanted = any(card.rank == KING for card in wanting)
        return f": that empties its column{', ready for a King' if is_wanted else ''}"
    if play.move.source != "W":
        return f": that uncovers the {play.uncovers.name}" if play.uncovers else ""
    if waiting := next(purposes.waiting_for(position, play.card), None):
        return f": it keeps a place ready for the {waiting[0].name}, in column {waiting[1][1:]}"
    tops, former_tops = purposes.next_pass(rules, after), purposes.next_pass(rules, position)
    if card := _useful_only_in(after, tops, former_tops):
        return f": that shifts the threes, so as they stand the next pass shows the {card.name}"
    if card := next((each for each in wanting if can_build(each, play.card)), None):
        return f": it makes a place for {_named(after, card)}"
    return ": there it can go to the foundations whenever its turn comes"


def _named(position: Position, card: Card) -> str:
    """A card's name. An unseen card goes by colour and rank, since its twin would do as well."""
    if card in position.faces:
        return f"the {card.name}"
    rank = card.name.split()[0]
    return (
        "an unseen King"
        if card.rank == KING
        else f"an unseen {'red' if card.red else 'black'} {rank}"
    )


def _useful_only_in(position: Position, tops: list[Card], others: list[Card]) -> Card | None:
    """A card in `tops` but not `others` that is playable, or that a column is waiting for."""
    only = [card for card in tops if card not in others]
    playable = [card for card in only if purposes.is_playable(position, card)]
    awaited = [card for card in only if any(purposes.waiting_for(position, card))]
    return next(iter(playable + awaited), None)


def _for_drawing(draws: list[Move], plays: list[Play]) -> str:
    if not plays:
        return "Draw, to see new cards."
    play, *followers = purposes.chain(plays)
    if draws[0] == TURN_OVER:
        action = "Turn the waste over and draw until"
    else:
        action = "Draw on, into the next pass, until" if TURN_OVER in draws else "Draw until"
    reveal = _for_the_reveal([play, *followers])
    return f"{action} the {play.card.name}, which can {_where(play)}{reveal}."


def _for_passing_over(rules: Klondike, position: Position, plays: list[Play]) -> str:
    """The reason to leave a playable waste card where it is, or nothing."""
    top = position.top("W")
    if top is None or not purposes.is_playable(position, top):
        return ""
    leave = f" Leave the {top.name}"
    if its_play := next((play for play in plays if play.card == top), None):
        is_this_pass = its_play.before.pass_number == position.pass_number
        return f"{leave} for now: it {'is uncovered' if is_this_pass else 'comes round'} again."
    kept, shifted = purposes.next_pass(rules, position), purposes.next_pass(rules, position, top)
    planned = [play.card for play in plays if play.before.pass_number > position.pass_number]
    needed = next((card for card in planned[:1] if card in kept and card not in shifted), None)
    if card := needed or _useful_only_in(position, [each for each in kept if each != top], shifted):
        return f"{leave}: taking it shifts the threes, and hides the {card.name} next pass."
    taker = next(
        (play for play in plays if play.onto and not play.goes_up and can_build(top, play.onto)),
        None,
    )
    if taker and taker.onto:
        return f"{leave}: the {taker.onto.name} is wanted for the {taker.card.name}."
    if top in kept:
        caveat = "as the threes stand, " * (rules.draw > 1)
        return f"{leave} for now: {caveat}the next pass shows it again."
    if not can_go_up(position, top) and (other := purposes.rival(rules, position, top)):
        return f"{leave}: {_may_need(position, other)}."
    if rules.draw > 1 and position.pass_number != rules.passes:
        return f"{leave}: on the coach's trials, the later threes fall better with it left in."
    is_of_use = can_go_up(position, top) or any(purposes.waiting_for(position, top))
    return "" if is_of_use else f"{leave}: it frees no hidden card."


def _may_need(position: Position, rival: Card) -> str:
    tops = (position.top(column) for column in COLUMNS)
    place = next(top for top in tops if can_build(rival, top))
    return f"{_named(position, rival)} may need the {place.name if place else 'empty column'}"


def _for_delay(rules: Klondike, position: Position, plays: list[Play]) -> str:
    """The reason to draw when a card in the columns could be turned up first, or nothing."""
    for column in COLUMNS:
        showing = position.showing(column)
        if not 0 < len(showing) < len(position.piles[column]):
            continue
        is_planned = any(play.card == showing[0] for play in plays)
        if not is_planned and (other := purposes.rival(rules, position, showing[0])):
            return f" Do not move the {showing[0].name} yet: {_may_need(position, other)} more."
    return ""
