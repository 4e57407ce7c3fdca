"""Reading a sheet with no database."""

from ledger.importing.mapping import Choices
from ledger.importing.problems import ChoiceNeeded, Unreadable
from ledger.importing.reading import FileReader
from routes.schemas.imports import ImportQuery
from services.importing.catalogue import GameCatalogue


def reading_of(sheet, *labels, **choices):
    """After giving the answers that begin so. A fault is raised like any other refusal."""
    reader = FileReader(GameCatalogue(), Choices(**choices))
    try:
        list(reader.read(sheet if isinstance(sheet, bytes) else sheet.encode()))
    except ChoiceNeeded as asked:
        if not labels:
            raise
        [answer] = [each for each in asked.answers if each.label.startswith(labels[0])]
        return reading_of(sheet, *labels[1:], **choices | as_choices(answer))
    assert not labels, f"Nothing was asked that {labels[0]} would answer."
    if problems := reader.reading.problems:
        raise Unreadable(str(problems[0]))
    return reader.reading


def read(sheet, *labels, **choices):
    return reading_of(sheet, *labels, **choices).deals


def as_choices(answer):
    given = ImportQuery().load(answer.options)
    return {name: given[name] for name in answer.options}


def outcomes(sheet, questions=4, **choices):
    """The deals that each run of answers leads to."""
    try:
        yield read(sheet, **choices)
    except ChoiceNeeded as asked:
        for answer in asked.answers if questions else ():
            yield from outcomes(sheet, questions - 1, **choices | as_choices(answer))
    except Unreadable:
        return
