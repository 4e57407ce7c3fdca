"""Lessons."""

from marshmallow import Schema, fields

from routes.schemas.fields import Input, Secret


class Lesson(Schema):
    key = fields.String(attribute="lesson.key")
    title = fields.String(attribute="lesson.title")
    worth_cards = fields.Float(
        attribute="lesson.worth_cards",
        allow_none=True,
        metadata={"description": "A deal. Null for the lesson on the stock, which is no habit."},
    )
    solved = fields.Integer()
    total = fields.Function(lambda each: len(each.lesson.problems), metadata={"type": "integer"})


class LessonAnswer(Input):
    position = Secret(required=True, metadata={"description": "Its id on the lesson's page."})
    move = Secret(required=True)
