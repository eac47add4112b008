"""Why a file can't be used."""

from companion.words.catalogue import N_
from companion.words.message import Message


class Files(Message, scope="files"):
    pass


class UnknownHome(Files):
    path: str
    text = N_("{path} names the home folder of a user whom this computer doesn't know.")


class TooLarge(Files):
    megabytes: float
    text = N_("The file is larger than the limit of {megabytes:g} MB.")


class IsAFolder(Files):
    text = N_("This is a folder. Name the files in it instead.")


class NoSuchFile(Files):
    text = N_("There is no such file. Check its name and folder.")


class Unopened(Files):
    cause: str
    text = N_("The file can't be opened: {cause}.")


class NewerPack(Files):
    text = N_("This pack was made by a newer Table Companion. Update this one to open it.")


class NewerReport(Files):
    text = N_("This report was made by a newer Table Companion. Update this one to open it.")


class NewerBackup(Files):
    text = N_("This backup was made by a newer Table Companion. Update this one to open it.")
