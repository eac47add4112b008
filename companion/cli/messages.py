"""The command line's own errors. It prints them in English."""

from companion.words.catalogue import N_
from companion.words.message import Message


class CommandLine(Message, scope="cli"):
    pass


class EmptyInput(CommandLine):
    text = N_("The input is empty. Give one position a line.")


class EmptyFile(CommandLine):
    file: str
    text = N_("{file} is empty. Give one position a line.")


class LineTooLong(CommandLine):
    most: int
    text = N_("A line can have at most {most:,} characters.")


class NotJson(CommandLine):
    cause: str
    at: int
    text = N_("This is not JSON ({cause} at character {at}). Give one position a line.")


class JsonTooDeep(CommandLine):
    text = N_("This JSON is nested too deeply, or has a number that is too long.")


class Unwritable(CommandLine):
    file: str
    cause: str
    text = N_("{file} can't be written: {cause}. Close it if it is open in another program, or choose another name.")


class NoReports(CommandLine):
    folder: str
    text = N_("There is no report in {folder}. Fix saves them as ZIP files.")


class NotAFolder(CommandLine):
    file: str
    text = N_("{file} is a file. Name a folder for the games with --data.")
