"""What can be wrong with a lesson, its labels or a pack."""

from companion.words.catalogue import N_
from companion.words.message import Message


class Teaching(Message, scope="teaching"):
    pass


class NotAWord(Teaching):
    text = N_("A label must be a word, such as green_star.")


class LongLabel(Teaching):
    start: str
    most: int
    text = N_("The label that begins '{start}' has more than {most} characters.")


class BadLabel(Teaching):
    label: str
    text = N_("{label} can't be a label. Use a word, such as green_star.")


class NoLabels(Teaching):
    text = N_("There are no labels in the file. Write one line for each row of pieces.")


class OfficeFile(Teaching):
    text = N_("This is a word processor's or a spreadsheet's own file. Save it as plain text or CSV.")


class NotText(Teaching):
    text = N_("This is not a text file. Write the labels as plain text, one line for each row of pieces.")


class TitleAdvice(Teaching):
    text = N_("If the first line is a title, put a # in front of it.")


class InLine(Teaching):
    number: int
    trouble: Message
    text = N_("Line {number}: {trouble}")


class InCell(Teaching):
    number: int
    trouble: Message
    text = N_("Cell {number}: {trouble}")


class JsonShape(Teaching):
    text = N_('JSON labels look like {{"cells": [{{"col": 0, "row": 0, "label": "green_star"}}]}}.')


class BadJson(Teaching):
    line: int
    column: int
    text = N_("Line {line}, column {column} is not valid JSON.")


class JsonIsForTiles(Teaching):
    text = N_("JSON labels are only for tiles. Write one line for each row of pieces.")


class LabelledTwice(Teaching):
    col: int
    row: int
    label: str
    text = N_("Col {col}, row {row} already has the label {label}.")


class NotWhole(Teaching):
    key: str
    most: int
    text = N_('"{key}" must be a whole number from -{most} to {most}.')


class ManyLabels(Teaching):
    most: int
    text = N_("There are more than {most} labels, which is all that a pack holds.")


class DamagedPack(Teaching):
    text = N_("The pack is damaged, or is not a pack at all. Export it again, or teach the pieces afresh.")


class NothingTaught(Teaching):
    text = N_("No pieces have been taught here yet.")


class NothingToAdd(Teaching):
    text = N_("There are no pieces to add to the pack.")


class NotAFolder(Teaching):
    folder: str
    text = N_("{folder} is a file. Name a folder for the pack.")


class OtherGame(Teaching):
    folder: str
    held: str
    game: str
    text = N_("{folder} holds pieces of {held}. Use another folder for {game}.")


class PackBusy(Teaching):
    text = N_("Another program is changing this pack. Try again when it has finished.")


class PackUnsaved(Teaching):
    folder: str
    cause: str
    text = N_("The pack can't be saved in {folder}: {cause}.")


class LargePack(Teaching):
    megabytes: int
    text = N_("The pack is larger than the limit of {megabytes} MB.")


class FaultyLabel(Teaching):
    trouble: Message
    text = N_("The pack has a faulty label. {trouble}")


class LargeFace(Teaching):
    most: int
    text = N_("The pack's pictures may be at most {most} pixels across.")


class FullPack(Teaching):
    most: int
    text = N_("A pack holds at most {most} pictures. Start a new one.")


class NoPieces(Teaching):
    text = N_(
        "I can't find row 1, or any piece, in the photo. Lay the pieces in straight rows with gaps between them, and "
        "photograph them from above."
    )


class MoreLines(Teaching):
    text = N_("The labels have more lines than the photo has rows, so row 1 doesn't fit.")


class RowMisfit(Teaching):
    row: int
    pieces: int
    labels: int
    text = N_(
        "The pieces don't fit the labels in row {row}: the photo has {pieces}, the labels {labels}. Lay the pieces in"
        " straight rows with gaps between them, and photograph them from above."
    )


class NoGrid(Teaching):
    text = N_("I can't find the labelled grid of tiles in the photo. Photograph it from above.")


class GridMisfit(Teaching):
    row: int
    text = N_("The tiles in the photo don't lie where the labels say, from row {row} on.")
