"""What a release answers about its books, less what a later one may fairly answer otherwise."""

# Advice, wording and statistics may improve. What was played and what it paid may not change.
OF_A_PLAYTHROUGH = (
    *("id", "game", "rules", "practice", "source", "coached", "revision", "status", "cards"),
    *("net_cents", "pass", "piles", "awaited", "moves_made", "deck", "log", "deal_id"),
    *("kind", "seconds", "can_redo"),
)
OF_A_MOVE = ("revision", "status", "cards", "net_cents", "pass", "piles", "awaited", "moves_made")
OF_A_REVIEW = ("par", "proven", "line", "cards", "coach_cards")
OF_STATISTICS = ("totals", "deals", "wins", "net_cents", "counts")


def only(keys, answer):
    return {key: answer[key] for key in keys}


def of_reads(program, playthroughs, reviewed):
    """By address. `/seats` is left out, since it depends on the time."""
    paths = ["/me", "/players", "/sessions", "/imports"]
    paths += [f"/sessions/{session['id']}/deals" for session in program.get("/sessions")]
    answers = {path: program.get(path) for path in paths}
    answers |= {path: only(OF_A_PLAYTHROUGH, program.get(path)) for path in playthroughs}
    answers["/stats"] = only(OF_STATISTICS, program.get("/stats"))
    answers[f"{reviewed}/review"] = only(OF_A_REVIEW, program.get(f"{reviewed}/review"))
    return answers


def of_writes(program, requests):
    """Make these requests in turn, and note each with its answer."""
    steps = []
    for path, body in requests:
        answer = program.post(path, **body)
        lasting = only(OF_A_MOVE, answer) if "piles" in answer else answer
        steps.append({"path": path, "body": body, "answer": lasting})
    return steps


def pages(program, playthroughs, reviewed):
    """Addresses that a player may have bookmarked."""
    session = next(each["id"] for each in program.get("/sessions") if each["totals"]["deals"])
    deal = program.get(f"/sessions/{session}/deals")[0]["id"]
    return [
        *("/", "/?game=golf", "/history?page=1", "/stats?game=canfield", "/account", "/import"),
        *("/paper", "/games", "/rules?game=spider&rules=2-suits", "/dealing?number=617"),
        *("/play", "/practice?game=freecell&number=617", "/coach", "/friends", "/daily"),
        "/export/deals.csv?delimiter=semicolon",
        f"/sessions/{session}?standings",
        f"/deals/{deal}?back=table",
        reviewed.replace("playthroughs", "review"),
        *(path.replace("playthroughs", "play") for path in playthroughs),
    ]
