"""How far an account has got with the lessons."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from models.columns import KEY
from models.database import Base


class LessonAnswer(Base):
    """The last answer to one position. One that was missed comes back."""

    __tablename__ = "lesson_answer"

    account_pk: Mapped[int] = mapped_column(
        KEY, ForeignKey("account.pk", ondelete="CASCADE"), primary_key=True
    )
    lesson: Mapped[str] = mapped_column(primary_key=True)
    problem: Mapped[str] = mapped_column(primary_key=True)
    is_solved: Mapped[bool]
