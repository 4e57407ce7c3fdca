"""What a sheet leaves over is asked about, and an answer settles it. A bar stands for a new row."""

import pytest

from ledger.importing.problems import ChoiceNeeded, Unreadable
from tests.support.sheets import reading_of

A, B, C, D = "2026-01-05", "2026-01-17", "2026-01-24", "2026-01-31"
KNOWN = {"players": ["Ann", "Bo"]}


def reading(sheet, *labels, **choices):
    return reading_of(sheet.replace("|", "\n"), *labels, **choices)


def players(sheet, *labels, **choices):
    return [deal.player for deal in reading(sheet, *labels, **choices).deals]


def nets(sheet, *labels, **choices):
    return [deal.score.net_cents / 100 for deal in reading(sheet, *labels, **choices).deals]


def counts(sheet, *labels, **choices):
    return [deal.score.cards for deal in reading(sheet, *labels, **choices).deals]


@pytest.mark.parametrize(
    ("sheet", "labels", "expected"),
    [
        (f"Date,Gain|{A},35|{B},60", ["No, it is a deal's payout"], [7, 12]),
        (f"Date,Tally|{A},7|{B},9", ["The cards"], [7, 9]),
        (f"Date,Total cards|{A},7|{B},9", ["The cards"], [7, 9]),
        (f"Date,Score|{A},3", ["The net"], [11]),
        (f"Date,Type,Cards|{A},Loss,17|{A},Win,3", ["Whether the money"], [7, 11]),
        (f"Date,Am,Pm,Cards|{A},7,11,18|{B},9,3,12", ["Deals, of which"], [7, 11, 9, 3]),
        (f"Date,Cards,,|{A},7,11,0|{B},9,3,|{C},52,,", ["More deals"], [7, 11, 0, 9, 3, 52]),
        (f"Date,Cards,,Total|{A},7,11,18|{B},52,,52", ["More deals"], [7, 11, 52]),
        (f"Date,Cards,Rematch|{A},7,7|{B},3,", ["More deals"], [7, 7, 3]),
        (f"Date,Game 1,Game 2,Extra game|{A},7,11,4|{B},52,,", ["More deals"], [7, 11, 4, 52]),
        (f"Date,Cards,Money|{A},7,-3|{B},9,-1", ["Leave out"], [7, 9]),
        (f"Sets,Date,Cards|2,{A},8|3,{B},31", ["Leave out"], [8, 31]),
        (f"Date,Cards,Sets|{A},8,three|{B},31,two", ["Leave out"], [8, 31]),
        (f"Date,Cards,Evening|{A},8,3|{B},31,4", ["More deals"], [8, 3, 31, 4]),
        (f"Date,Cards,Notes|{A},7,|Xmas,52,best game", ["Leave out"], [7]),
        (f"Date,Cards,Notes|{A},7,|{A},7,new total|{B},0,zero total", [], [7, 7, 0]),
        (f"Date;Cartes;Gain|{A};6;30|{B};11;55", [], [6, 11]),
        (f"Date,Cards,Net|{A},7,17|{B},12,8|{C},4,32", [], [7, 12, 4]),
        (f"Date,Winnings|{A},$35|{B},$60|Profit,-$9", ["Leave out"], [7, 12]),
        (f"Vegas 2026|Date,Cards|{A},7|2025-01-08,9", ["Leave out"], [7]),
        ("Date,Cards|2025-12-27,13|2025-01-01,9|2026-01-06,9", ["A deal"], [13, 9, 9]),
        (f"Date,Game,Cards|{A},3,8|{B},2,31", ["Leave out"], [8, 31]),
        (f"Date,Marks,Cards|{A},III,31|{B},II,18", ["Leave out"], [31, 18]),
        (f"Date,Ann,Bo,Cards|{A},x,,7|{A},,x,9", ["Leave out", "Leave out"], [7, 9]),
        (f"Date,Cards,Rate,Mood,Drink|{A},7,1,3,Tea", ["The pay", "Notes"], [7]),
        (f"Date,From,To|{A},100,83|{B},83,86", ["From and To"], [7, 11]),
        (f"{A},3,18|{B},2,61", ["Column B: the cards", "Leave out"], [3, 2]),
    ],
)
def test_columns_and_odd_rows(sheet, labels, expected):
    assert counts(sheet, *labels) == expected


@pytest.mark.parametrize(
    ("header", "first", "second"),
    [
        ("Left", 45, 43),
        ("Minutes", 7, 43),
        ("Paid", 52, 52),
        ("So far", 83, 76),
        ("Before", 0, -17),
    ],
)
def test_figures_that_follow_from_the_deals_raise_no_question(header, first, second):
    assert counts(f"Date,Cards,{header}|{A},7,{first}|{B},9,{second}") == [7, 9]


@pytest.mark.parametrize(
    ("sheet", "cards"),
    [
        (f"Date,Kind,Cards|{A},,7|{A},Total,30", [7, 30]),
        (f"Date,Cards|{A},3|,4|,7|{B},9|,9", [3, 4, 7, 9, 9]),
        (f"Date,Cards|{A},3|{B},4||,20", [3, 4, 20]),
        (f"Datum,Nr,Karten|{A},1,7|,2,11|,Ø,9", [7, 11, 9]),
        (f"Date,Cards|{A},3|{A},5|{B},9|,3", [3, 5, 9, 3]),
        (f"Date,Cards|{A},3|{A},5|{A},8|{B},7|{B},2|{B},9", [3, 5, 8, 7, 2, 9]),
        (f"Date,Game,Cards|{A},1,7|{A},2,12|{A},,19", [7, 12, 19]),
        (f"Date,Player,Cards|{A},Ann,7|{A},Bo,12|{A},Both,19", [7, 12, 19]),
        (f"Date,Time,Cards|{A},19:00,7|{A},19:20,12|{A},,19", [7, 12, 19]),
        (f"Date,Cards,Note|{A},7|{B},12|{C},5|{D},24,month end", [7, 12, 5, 24]),
        (f"Date,Cards,Note|{A},7,|{B},31,three hands", [7, 31]),
        (f"Date,Cards|{A},7|{B},12|Best so far|{B},12", [7, 12, 12]),
    ],
)
def test_a_last_row_that_may_be_a_total(sheet, cards):
    with pytest.raises(ChoiceNeeded) as asked:
        reading(sheet)
    kept, left_out = asked.value.answers[-2:]
    assert (kept.deals, kept.net_cents) == (len(cards), sum(5_00 * n - 52_00 for n in cards))
    assert left_out.options["leave_out"] == kept.options["keep"]
    assert left_out.options["leave_out"].endswith(str(sheet.count("|") + 1))


def test_a_total_that_was_added_up_wrongly_goes_with_those_like_it():
    sheet = f"Date,Cards,Note|{A},7,|{A},9,|{A},16,done|{B},3,|{B},4,|{B},8,done"
    assert counts(sheet, "Leave out") == [7, 9, 3, 4]


def test_a_deal_may_add_up_its_day_by_chance():
    assert counts(f"Date,Game,Cards|{A},1,7|{A},2,12|{A},3,19") == [7, 12, 19]
    assert counts(f"Date,Cards,Mood|{A},0,ok|{A},0,ok|{A},0,") == [0, 0, 0]


@pytest.mark.parametrize(("label", "each_day"), [("Leave out", [3, 4]), ("Deals", [3, 4, 7])])
def test_one_answer_settles_more_rows_than_an_address_can_list(label, each_day):
    days = [f"{year}-01-{day:02}" for year in range(2015, 2025) for day in range(1, 31)]
    rows = "|".join(f"{day},3,|{day},4,|{day},7,done" for day in days)
    assert counts(f"Date,Cards,Note|{rows}", label) == each_day * 300


@pytest.mark.parametrize(
    ("sheet", "choices", "expected"),
    [
        (f"Date,Cards|{A},3|,4|,7|{B},9|,9", {"undated_rows": "totals"}, [3, 4, 9]),
        (f"Date,Cards|{A},3|{B},4||,20", {"undated_rows": "deals"}, [3, 4, 20]),
        (f"Date,Cards|{A},18|,7|,11|{B},9|,9", {"undated_rows": "summed_above"}, [7, 11, 9]),
        (f"Date,Cards|{A},18|,7|,11|{B},9|,9", {"undated_rows": "deals"}, [18, 7, 11, 9, 9]),
        (f"Date,Balance|{A},500|{A},483", {"leave_out": ["2"]}, [7]),
        (f"Date,Balance|{A},-1257|{A},-1254", {"running_from_cents": -1240_00}, [7, 11]),
        (f"Date,Balance|{A},83|{A},86", {"running_from_cents": 0}, [27, 11]),
        (f"Date,Cards,Sets|{A},7,3|{B},9,1", {"columns": ["date", "cards"]}, [7, 9]),
        (f"Date,Cards|{A},7|yesterday,9", {"leave_out": ["3"]}, [7]),
        (f"Date,Cards,Net|{A},7,-17|{B},,-52", {"blank_counts": "zero"}, [7, 0]),
        (f"Date,Payout,Net|{A},35,-17|,,-52", {"blank_counts": "unplayed"}, [7]),
        (f"Date,♠,♥,Cards|{A},3,4,7|{B},,,0", {"blank_counts": "unplayed"}, [7]),
        ("Date,Cards|Jan 5,7", {"year": 2026}, [7]),
        ("Kept since 2019|Date,Cards|Jan 5,7", {"year": 2026}, [7]),
        (f"Log 2025|Date,Cards|{A},7", {"year": 2026}, [7]),
    ],
)
def test_each_option_settles_its_question(sheet, choices, expected):
    with pytest.raises(ChoiceNeeded):
        reading(sheet)
    assert counts(sheet, **choices) == expected


def test_a_row_that_is_left_out_still_dates_and_names_those_under_it():
    sheet = f"Date,Player,Cards|{A},Ann,7|{B},Bo,9|,ditto,4"
    found = reading(sheet, leave_out=["3"]).deals
    assert [(str(deal.played.date()), deal.player) for deal in found] == [(A, "Ann"), (B, "Bo")]


@pytest.mark.parametrize(
    "sheet",
    [
        f"Date,Balance|Start,500|{A},483|{A},486",
        f"Date,Cards,Balance|Vorjahr,,500|{A},7,483|{A},11,486",
        f"Date,Cards,Balance|{A},,500|{B},7,483|{B},11,486",
        f"Fecha,Saldo,Nota|{A},500,Saldo inicial|{A},483,|{A},486,",
        f"Date,Cards,Note,Balance|{A},,Opening balance,500|{B},7,,483|{B},11,,486",
        f"Balance,500|Date,Cards|{A},7|{A},11",
        f"Starting bankroll 500 on 1 Jan 2026|Date,Cards|{A},7|{A},11",
        f"Starting bankroll $500 at $52 a deal|Date,Cards|{A},7|{A},11",
        f"Date,Net|{A},500|{A},-17|{B},3",
        f"Started with $500|Date,Bankroll|{A},$483|{A},$486",
        f"Date,Bankroll,,Start,500|{A},483|{A},486",
        f"Date,Cards|{A},7,,Start,500|{A},11",
        f"Date,Balance|{B},486|{A},483|Start,500",
    ],
)
def test_an_amount_before_the_deals_is_offered_as_the_opening(sheet):
    for label, openings in [("The opening amount", {"": 500_00}), ("Leave out", {})]:
        found = reading(sheet, label)
        assert (sorted(deal.score.cards for deal in found.deals), found.openings) == (
            [7, 11],
            openings,
        )


def test_each_players_balance_opens_their_own_bankroll():
    sheet = (
        f",Ann,,Bo,|Date,Cards,Balance,Cards,Balance|Start,,100,,-20|{A},5,73,8,-32|{B},5,46,8,-44"
    )
    assert reading(sheet, "The opening", **KNOWN).openings == {"Ann": 100_00, "Bo": -20_00}


@pytest.mark.parametrize(
    "sheet",
    [
        f"Solitaire at $10 a deal and $1 a card|Date,Cards|{A},7|{B},12",
        f"inleg 10 / per kaart 1|Date,Cards|{A},7|{B},12",
        f"Einsatz 10 € - je Karte 1 €;|Datum;Karten|{A};7|{B};12",
        f"Vegas games: $10 buy-in $1 per card|Date,Cards|{A},7|{B},12",
        f"Vegas 10/1|Date,Cards|{A},7|{B},12",
        f"Cost per game,10|Per card,1||Date,Cards|{A},7|{B},12",
        f"Buy-in,Per card|10,1||Date,Cards|{A},7|{B},12",
        f"Date,Cards,,Buy-in,10|{A},7,,Per card,1|{B},12",
        f"Date,Cards|{A},7|{B},12||Buy-in,10|Per card,1",
    ],
)
def test_stakes_in_a_title_or_a_box(sheet):
    assert nets(sheet, "$10 a deal and $1 a card") == [-3, 2]
    assert nets(sheet, "Leave out") == [-17, 8]


def test_stakes_that_would_explain_the_faults_are_asked_about_first():
    assert nets("Stakes $10/$1|Date,Cards,Net" + f"|{A},7,-3" * 60, "$10 a deal") == [-3] * 60


def test_stakes_that_are_written_once():
    sheet = f"Date,Cost,Per card,Cards|{A},10,1,7|{B},,,12"
    assert (nets(sheet, "Yes"), nets(sheet, "No")) == ([-3, 2], [-3, 8])
    assert nets(f"Date,Cost,Per card,Cards|{A},52,5,7|{B},,,12") == [-17, 8]


def test_a_name_that_is_written_once():
    sheet = f"Date,Player,Cards|{A},Ann,7|{A},,9|{A},Bo,3|{B},,4"
    assert players(sheet, "Yes") == ["Ann", "Ann", "Bo", "Bo"]
    assert players(sheet, "No") == players(sheet, has_usual_player=True) == ["Ann", "", "Bo", ""]


def test_one_row_with_no_name_is_pointed_out():
    warnings = reading(f"Date,Player,Cards|{A},Ann,7|{A},,9").preview.warnings
    assert warnings == ["Row 3 names no player, so it goes to the usual one."]


@pytest.mark.parametrize(
    ("sheet", "labels", "names"),
    [
        (f"Date,Player,Cards|{A},,7|{A},Bo,9|{B},,3", [], ["", "Bo", ""]),
        (f"Date,Player,Cards|{A},Ann,7|,,9|,Bo,3|,,4", [], ["Ann", "Ann", "Bo", "Bo"]),
        (f'Date,Player,Cards|{A},Ann,7|{A},"""",9|{B},Dito,3', [], ["Ann", "Ann", "Dito"]),
        (f"Date,Deal ID,Player,Cards|{A},1,Ann,7|{A},2,ditto,9", [], ["Ann", "Ann"]),
        (f"Date,Place,Cards|{A},Paris,7|{A},Florence,9", [], ["", ""]),
        (f"Date,By,Cards|{A},ann,7|{A},bo,9|{B},ann,3", ["Who played"], ["ann", "bo", "ann"]),
        (f"{A},7,Sam|{A},9,Dom", ["Who played"], ["Sam", "Dom"]),
        (f"Date,Cards,Sue|{A},7,4", ["Another player"], ["", "Sue"]),
        (f"Date,Cards|Ann|{A},7|Sam:|{A},9", ["A player"], ["Ann", "Sam"]),
        (f"Ann|Date,Cards|{A},7||Bo|Date,Cards|{A},9", ["A player"], ["Ann", "Bo"]),
        (f"Date,Cards|ann|{A},7|Bo's games|{B},9", ["A player"], ["ann", "Bo"]),
        (f"Date,Cards,,Player,Stake|{A},7,,Cy,10|{B},3,,Di,10", [], ["Cy", "Di"]),
        (f"Date,Cards|{A},7|Las Vegas|{B},9", ["Only a heading"], ["", ""]),
    ],
)
def test_whose_the_deals_are(sheet, labels, names):
    assert players(sheet, *labels) == names


@pytest.mark.parametrize(
    "sheet",
    [
        f",Ann,,Bo,|Date,Cards,Net,Cards,Net|{A},7,-17,12,8",
        f"Date,Ann cards,Ann $,Bo cards,Bo $|{A},7,-17,12,8",
        f"Date,Ann,,Bo,|,Cards,Result,Cards,Result|{A},7,-17,12,8",
        f"Date,Ann cards,Ann payout,Bo cards,Bo payout|{A},7,35,,60",
        f"Date,Ann cards,Bo net|{A},7,8",
        f",Ann,,,Bo,,|Date,Cards,Net,Balance,Cards,Net,Balance|{A},7,-17,-17,12,8,8",
        f"Date,Ann cards,Ann total cards,Bo cards,Bo total cards|{A},7,7,12,12",
        f",Ann,Bo|Date,Net,Net|{A},-17,8",
        f"Data,Carte Ann,Carte Bo|{A},7,12",
        f"Date,Ann,Bo,Together|{A},7,12,19",
    ],
)
def test_figures_beside_each_players_count_are_no_deals(sheet):
    for found in (reading(sheet, "A column for each"), reading(sheet, **KNOWN)):
        assert [(deal.player, deal.score.cards) for deal in found.deals] == [("Ann", 7), ("Bo", 12)]


@pytest.mark.parametrize(
    ("rows", "labels"),
    [
        pytest.param(f"{A},5,-27,8,-12|{B},,-27,3,-49", [], id="sat out"),
        pytest.param(f"{B},,-27,3,-49|{A},5,-27,8,-12", [], id="newest first"),
        pytest.param(f"{A},5,-27,8,-12|{B},,,3,-37", [], id="afresh each day"),
        pytest.param(f"{A},5,-27,8,-12|{B},,-29,3,-49", ["Leave out"], id="moves with no deal"),
        pytest.param(f"{A},5,-27,8,-12|{B},,-27,3,-9", ["Leave out"], id="mistyped"),
    ],
)
def test_a_players_balance_must_follow_from_their_deals(rows, labels):
    sheet = f",Ann,,Bo,|Date,Cards,Balance,Cards,Balance|{rows}"
    assert sorted(counts(sheet, *labels, **KNOWN)) == [3, 5, 8]


def test_each_players_money_must_agree_with_their_count():
    with pytest.raises(Unreadable, match='Row 4, Bo Net: "53" disagrees'):
        reading(f",Ann,,Bo,|Date,Cards,Net,Cards,Net|{A},7,-17,12,8|{B},7,-17,12,53", **KNOWN)


def test_cents_after_a_stray_comma_are_no_note():
    with pytest.raises(ChoiceNeeded, match="50 EUR"):
        reading(f"Date,Net|{A},-17,50 EUR|{B},8")


def test_columns_past_a_blank_one_are_no_box():
    assert nets(f"Date,Cards,,Buy-in,Per card|{A},7,,10,1|{B},3,,10,1") == [-3, -7]
    with pytest.raises(ChoiceNeeded, match="no single deals"):
        reading(f"Date,Cards,,Games,Net|{A},30,,3,-6|{B},22,,2,6")


def test_a_title_may_have_both_an_opening_amount_and_stakes():
    sheet = f"Started with $200 down at $10 a deal and $1 a card|Date,Cards|{A},7"
    found = reading(sheet, "The opening", "$10 a deal and $1")
    assert (found.openings, found.deals[0].score.net_cents) == ({"": -200_00}, -3_00)


def test_each_player_may_have_a_start_row():
    sheet = f"Date,Player,Net|Start,Ann,-100|Start,Bo,250|{A},Ann,-17|{A},Bo,3"
    assert reading(sheet, "The opening").openings == {"Ann": -100_00, "Bo": 250_00}


def test_a_start_row_between_the_deals_is_not_offered_as_another_opening_amount():
    with pytest.raises(ChoiceNeeded) as asked:
        reading(f"Date,Net|Start,-100|{A},-17|Start,-117|{B},8", "The opening")
    assert [answer.label for answer in asked.value.answers] == ["Leave out"]
