"""What is printed on every kit's pages."""

from companion.words.catalogue import N_
from companion.words.message import Message


class Staging(Message, scope="staging"):
    pass


class KitTitle(Staging):
    title: str
    text = N_("{title}: pieces to print")


class PageHeading(Staging):
    title: str
    number: int
    total: int
    text = N_("{title}, page {number} of {total}")


class Footer(Staging):
    size: int
    text = N_("{size} cm at actual size. Unofficial pieces from Table Companion; the game belongs to its publisher.")
