"""What may be chosen about a page to print."""

from dataclasses import dataclass
from typing import Literal

Paper = Literal["a4", "letter"]


@dataclass(frozen=True)
class PrintOptions:
    """The paper's size, and whether a crossword gets a page of answers and a box of its words."""

    paper: Paper = "a4"
    answers: bool = False
    word_bank: bool = False


PLAIN_PAGE = PrintOptions()
