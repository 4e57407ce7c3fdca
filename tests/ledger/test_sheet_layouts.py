"""Each kind of hand-kept sheet is read rightly, or asked about. A bar stands for a new row."""

from datetime import date

import pytest

from ledger.importing.cells import dates
from ledger.importing.problems import Unreadable
from tests.support.sheets import read

A, B, C = "2026-01-05", "2026-01-17", "2026-02-03"


def days_and_counts(sheet, **choices):
    found = read(sheet.replace("|", "\n"), **choices)
    return sorted((str(deal.played.date()), deal.score.cards) for deal in found)


@pytest.mark.parametrize(
    "sheet",
    [
        f"{A},7,lost|{A},11,lost|{B},52,won",
        f"My log|{A},7|{A},11|{B},52",
        f"1,{A},7,-17|2,{A},11,3|3,{B},52,208",
        f"{A};-17,00|{A};3,00|{B};208,00",
        f"Total,70,,Date,Cards|Average,23,,{A},7|,,,{A},11|,,,{B},52",
        f"Date,Cards,,Total,70|{A},7,,Games,3|,11,,Average,23.3|{B},52",
        f"Date,Cards|{A},7,Total,70|{A},11,,Average,23|{B},52",
        f"Date,Cards,,Games,Net|{A},7,,3,194|{A},11|{B},52",
        f"Games,Cards,Net|3,70,194||Date,Cards|{A},7|{A},11|{B},52",
        f"Date,#,Cards|{A},1,7|{A},2,11|{A},Total,18|{B},1,52|Total,,70",
        f"Date,Cards|{A},7|{A},11|{B},52|,70",
        f"Date,Cards|{A},7|,11|{B},52|,70",
        f'Date,Cards|{A},7|"""",11|{B},52',
        f"Date,Cards|{A},|,7|,11|{B},|,52",
        f"Date,Result,Amount|{A},down,17|{A},up,3|{B},up,208",
        f"Date,W/L,Net|{A},L,$17|{A},W,$3|{B},W,$208",
        f"Date,Won,Amount|{A},no,17|{A},yes,3|{B},yes,208",
        f"Date,Result|{A},lost $17|{A},won $3|{B},208 up",
        f"Date,Result,Score|{A},Loss,7|{A},Loss,11|{B},Win,52",
        f"Date,Result,Net|{A},Loss,-17|{A},Loss,3|{B},Win,208",
        f"Date,Cards,Result,Amount|{A},7,Loss,17|{A},11,Win,3|{B},52,Win,208",
        f"Datum;Art;Betrag|{A};Verlust;17,00 €|{A};Gewinn;3,00 €|{B};Gewinn;208,00 €",
        f"Date;Gains;Pertes|{A};0;17|{A};3;0|{B};208;-|Total;211;17",
        f"Date,Money in,Money out|{A},35,52|{A},55,52|{B},260,52",
        f"Date,Cards,Won,Lost|{A},7,,x|{A},11,,x|{B},52,x,",
        f"Date,Won|{A},35|{A},55|{B},260",
        f"Date,Total|{A},-17|{A},-14|{B},194",
        f"Date,Running total|{B},194|{A},-14|{A},-17",
        f"Date,Cards,Running total|{A},7,-17|{A},11,-14|{B},52,194",
        f"Date,1,2,3|{A},7,11,|{B},52,-,|{C},,,",
        f"Fecha,Partida 1,Partida 2,Partidas,Total|{A},7,11,2,18|{B},52,,1,52",
        f"Date,Deal 1,Deal 2,Net|{A},-17,3,-14|{B},208,,208",
        f"Date,Cards|{A},7 11|{B},52",
        f"Date,Game,Minutes,Cards|{A},1,12,7|{A},2,9,11|{B},1,20,52",
        f"Date,♠,♥,♦,♣,Cards|{A},1,2,3,1,7|{A},5,5,1,0,11|{B},13,13,13,13,52",
        "Year,Date,Cards|2026,Jan 5,7|,Jan 5,11|2026,Jan 17,52",
        "Jahr;Monat;Tag;Karten|2026;Januar;5;7|2026;1;5;11|2026;Jan.;17;52",
        "Day,Cards|January 2026,|5,7|5,11|17,52",
        "Patience 2026|Datum;Karten|5.1.;7|5.1.;11|17.1.;52",
        "Date,Cards|5 Jan 2026,7|5 Jan,11|17 Jan,52",
        "Date;Nombre de cartes|lundi 5 janvier 2026;7|lun. 5 janv. 26;11|17-janv-26;52",
        "Data;Cartas|segunda-feira, 5 de janeiro de 2026;7|05/jan/26;11|17 jan. 2026;52",
        "Giorno;Carte|5 gennaio 2026;7|lun 5 gen 2026;11|17-gen-26;52|Totale;70",
        "Wann;Anzahl Karten|Mo, 05.01.2026;7|5. Jänner 2026;11|Sa 17.01.26;52",
        f"Day,,Cards|Mon,{A},7|Mon,{A},11|Sat,{B},52",
        f"Date,Player,Cards|{A},Max,7|,Max,11|{B},Soma,52",
        f"Date,Cards,,Player|{A},7,,Max|{A},11,,Max|{B},52,,Max",
        f"Date,Luck,Cards|{A},average,7|{A},worst,11|{B},best,52",
        f"Date,Cards,Note|{A},7,average|,11,total fluke|{B},52,best",
        f"{A},7,average|{A},11,so so|{B},52,best ever",
        f"Date,Cards|{A},7|{A},11|{B},52||Games played,3|Wins,1|Top day,52",
        f"Date,Cards|{A},7|{A},11|{B},52|Games played,3",
        f"Date,#,Cards|{A},1,7|,2,11|{B},1,52|,Total,70|,Average,23.3",
        f"Date,Result,|,Won,Lost|{A},,17|{A},3,|{B},208,",
        f"Date,Games,,|,1,2,3|{A},7,11,|{B},52,,",
        f"Date,Cards,Net|,(n),($)|{A},7,-17|{A},11,3|{B},52,208",
        f"Date,+/-,Amount|{A},-,17|{A},+,3|{B},+,208",
        f"Date,Result,Amount|{A},behind,17|{A},ahead,3|{B},ahead,208",
        f"Date,Cards,Winnings|{A},7,0|{A},11,3|{B},52,208",
        f"Datum,Karten,Gewonnen|{A},7,nein|{A},11,ja|{B},52,ja",
        f"Date,Cards,Wins,Losses|{A},7,0,1|{A},11,0,2|{B},52,1,2",
        f"Date,Foundation 1,Foundation 2,Foundation 3,Cards|{A},1,2,4,7|{A},5,5,1,11|{B},0,0,0,52",
        f"Date,Times through deck,Cards|{A},3,7|{A},3,11|{B},2,52",
        f"Date,Game #,Cards|{A},3,7|{A},9,11|{B},14,52",
        f"Datum,Karten|{A},7|,11|Tagessumme,18|{B},52|Σ,70",
        f"Data,Carte|{A},7|,11|Tot.,18|{B},52|Eindtotaal,70",
        f"Datum,Einnahmen,Ausgaben|{A},35,52|{A},55,52|{B},260,52",
        f"Date,Game 1,Game 2,|{A},7,11,18|{B},52,,52",
        "1/5/26 7 cards|1/5/26 11 cards|1/17/26 52 cards",
        "Vegas 2026|Jan 5: 7 11|Jan 17: 52",
        f'"Date,Cards"|"{A},7"|"{A},11"|"{B},52"',
        f"Date,Cards,Weekday,Hand|{A},7,Monday,1|{A},11,Mon,2|{B},52,Sa,1",
        f"Date,Cards|Monday|{A},7|{A},11|January|{B},52",
        f"$52 a deal and $5 a card, draw 3|Date,Cards|{A},7|{A},11|{B},52",
        f"No.,Date,Cards|1,{A},7|2,{A},11|3,{B},52|4,,|5,,",
    ],
)
def test_one_history_in_many_layouts(sheet):
    assert days_and_counts(sheet) == [(A, 7), (A, 11), (B, 52)]


def test_an_undated_count_may_be_a_sum_by_chance():
    assert len(days_and_counts(f"Date,Cards|{A},3|,4|,7|{B},9|,1|,2")) == 6


def test_minutes_beside_plain_cards_raise_no_doubt():
    assert days_and_counts(f"Date,Minutes,Mood,Cards|{A},3,2,7|{B},9,5,12") == [(A, 7), (B, 12)]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (f"Date,Games,Cards|{A},1,8|{B},2,12|{C},3,20", "no single deals"),
        (f"Datum;Anzahl Spiele;Karten|{A};1;8|{B};4;31", "no single deals"),
        (f"{A},won|{A},7|{B},9", "not a whole number"),
        (f"Date,Cards|{A},{'1 ' * 200}", "not a whole number"),
        (f"Date,Type,Amount|{A},Loss,17|{A},Loss,7|{A},,3", "won or lost"),
        (f"Date,Running total|{A},-17|{A},-20|{B},-27", "makes a change that fits no"),
        (f"Date,Game 1,Game 2,Cards|{A},7,11,19", "which make 18"),
        (f"Date,Cards,Minutes|{A},7,9|Date,Minutes,Cards|{B},9,7", "second header"),
        (f"Date,Cards,,Date,Cards|{A},7,,{B},9", "move one under the other"),
        (f"Week ending,Cards|{B},31|{C},18", "Give each deal a row"),
        ("Log 2025|Date,Cards|29 Dec,7|30 Dec,7|2 Jan,9", "past a New Year"),
        ("Log 2025|Date,Cards|1 Dec,7|3 Dec,7|2 Dec,7|4 Dec,7|5 Dec,7|6 Dec,7|2 Jan,9", "New Year"),
        ("January 2026|Day,Cards|5,7|30,3|2,52", "next month"),
        ("Log 2026|Date,Cards|5/1,7", "day first or month first"),
        ("Log 2026|Date;Cards|Jan 10 - 12;6", "not a date"),
        ("Log 2026|Date;Cards|1/10 - 12;6", "not a date"),
        ("Log 2026|Date;Cards|Jan 10, 12;6", "dated 2012, under a title that says 2026"),
        (f"Date,Player,Cards|{A},ditto,7", "there is none"),
        (f"Date,Player,Cards|{A},#BEZUG!,7", "a spreadsheet's error"),
    ],
)
def test_what_cannot_be_booked_is_refused_with_its_cause(sheet, cause):
    with pytest.raises(Unreadable, match=cause):
        days_and_counts(sheet)


@pytest.mark.parametrize(
    ("sheet", "choices"),
    [
        ("Date,Cards|30 Dec,7|2 Jan,9", {"year": 2025}),
        ("Winter 2025/26|Date,Cards|30 Dec,7|2 Jan,9", {}),
        ("Date,Cards|2025,|30 Dec,7|2026,|2 Jan,9", {}),
        ("Date,Cards|30 Dec 2025,7|2 Jan,9", {}),
    ],
)
def test_dates_run_on_past_a_new_year(sheet, choices):
    assert days_and_counts(sheet, **choices) == [("2025-12-30", 7), ("2026-01-02", 9)]


@pytest.mark.parametrize(
    ("digits", "year"), [("69", 2069), ("70", 1970), ("75", 1975), ("00", 2000)]
)
@pytest.mark.parametrize(
    "form", ["17/3/{}", "17-Mar-{}", "March 17, {}", "17 mars {}", "17. Mrz {}"]
)
def test_a_two_digit_year_means_the_same_in_every_form(form, digits, year):
    assert dates.read(form.format(digits), "dmy").filled() == date(year, 3, 17)


@pytest.mark.parametrize(
    ("sheet", "notes"),
    [
        (f"{A},7,on the train|{B},9,", ["on the train", ""]),
        (f"Date,Cards,Notes|{A},7,,,Total,16|{B},9,total fluke", ["", "total fluke"]),
        (f"Fecha,Cartas,Observaciones|{A},7,|,9,por fin", ["", "por fin"]),
    ],
)
def test_notes_are_kept_and_a_box_is_none(sheet, notes):
    assert [deal.note for deal in read(sheet.replace("|", "\n"))] == notes


@pytest.mark.parametrize(("written", "is_timed"), [("19:30", True), ("45:10", False), ("9", False)])
def test_a_word_for_time_may_head_how_long_a_deal_took(written, is_timed):
    [deal] = read(f"Datum;Tijd;Kaarten\n{A};{written};7")
    assert deal.date_only != is_timed


def test_a_column_of_numbers_right_through_is_no_count_of_games():
    rows = "|".join(f"2026-01-{day:02},{day},7" for day in range(1, 6))
    assert len(days_and_counts(f"Date,Deals,Cards|{rows}")) == 5


@pytest.mark.parametrize("header", ["Played by", "Qui", "Wer", "Nombre", "Quién", "Chi", "Wie"])
def test_the_players_column_in_other_words(header):
    found = read(f"Date,{header},Cards\n{A},Ann,7\n{A},Bo,9")
    assert [deal.player for deal in found] == ["Ann", "Bo"]


def test_a_french_nombre_is_no_player():
    assert {deal.player for deal in read(f"Date,Nombre,Cartes\n{A},1,7\n{A},2,9")} == {""}


@pytest.mark.parametrize("box", ["Player,Total", "Month,Games"])
def test_the_labels_of_a_box_are_not_the_deals_players(box):
    found = read(f"Date,Cards,,{box}\n{A},7,,Ann,18\n{A},11,,May,52\n{B},52\n{C},0")
    assert [deal.player for deal in found] == [""] * 4


@pytest.mark.parametrize(
    ("times", "days"),
    [
        ("23:30 0:10 0:40", [5, 6, 6]),
        ("23:30 21:00 8:15", [5, 5, 5]),
        ("9:00 23:00 1:00", [5, 5, 6]),
    ],
)
def test_a_date_that_is_carried_down_moves_on_at_midnight(times, days):
    first, *rest = times.split()
    found = read("\n".join(["Date,Time,Cards", f"{A},{first},7", *(f",{at},7" for at in rest)]))
    assert [deal.played.day for deal in found] == days
