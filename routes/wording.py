"""A refusal in a player's words. Its `message` is for programs, and uses the API's names."""

from services.errors import Refusal

# Where the name, less its suffix, is not what the pages call the thing.
_LABELS = {
    "at": "Date and time",
    "bankroll_since": "Fresh start",
    "buy_in_cents": "Cost of a deal",
    "cards": "Count",
    "day": "Date",
    "ended_at": "End time",
    "extra": "Second number",
    "from": "First day",
    "id": "This form",
    "number": "Deal number",
    "opening_cents": "Opening amount",
    "per_card_cents": "Paid per card",
    "played_at": "Date and time",
    "started_at": "Start time",
    "stop_loss_cents": "Stop-loss",
    "to": "Last day",
    "tz": "Time zone",
    "win_payout_cents": "Paid for a win",
    "won": "Won or lost",
    "your_name": "Your name",
}


def label(field: str) -> str:
    """What the pages call an input.

    >>> [label(field) for field in ("buy_in_cents", "goal_cents", "player_ids.0")]
    ['Cost of a deal', 'Goal', 'Player']
    """
    name = field.partition(".")[0]
    words = [word for word in name.split("_") if word not in ("cents", "id", "ids")]
    return _LABELS.get(name) or " ".join(words).capitalize()


def sentence(reason: str) -> str:
    """One reason, as it is shown beside its input."""
    return reason[:1].upper() + reason[1:]


def labelled(field: str, reason: str) -> str:
    """One reason, where its input is not beside it to say what it is about."""
    return f"{label(field)}: {sentence(reason)}" if field else sentence(reason)


def first_fault(refusal: Refusal) -> str:
    """Its own reason, labelled if the message had to name the input."""
    is_named = refusal.message.startswith(f"{refusal.field}: ")
    return labelled((refusal.field or "") if is_named else "", refusal.reason)


def plainly(refusal: Refusal) -> str:
    """The whole refusal, to be read on its own."""
    others = (labelled(field, reason) for field, reason in refusal.other_faults.items())
    return " ".join([first_fault(refusal), *others])
