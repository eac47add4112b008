"""What is said about saving, backups and damage."""

from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class Storage(Message, scope="storage"):
    pass


class Damaged(Storage):
    text = N_("The file of saved games is damaged.")


class FolderUnusable(Storage):
    cause: str
    text = N_("The folder for saved games can't be used: {cause}.")


class DiskFull(Storage):
    text = N_("The disk is full.")


class ReadOnly(Storage):
    text = N_("The folder for saved games is read-only.")


class Unopened(Storage):
    text = N_("The file of saved games can't be opened. Its disk may be read-only or full.")


class Held(Storage):
    text = N_("Another program is holding the file of saved games.")


class WriteFailed(Storage):
    text = N_("The disk would not take the game. It may be full.")


class NotSaving(Storage):
    why: Message
    text = N_("{why} Play goes on, but new moves are not saved until that is put right.")


class NotBackingUp(Storage):
    why: Message
    text = N_("The games are saved, but no backup of them can be made. {why}")


class Stopping(Storage):
    text = N_("Table Companion is stopping.")


class NotMended(Storage):
    why: Message
    text = N_("The file of saved games is damaged or missing, and can't be mended yet. {why}")


class FolderInUse(Storage):
    folder: str
    text = N_(
        "Table Companion is already running with the folder {folder}. Use that one, or close it first, or choose "
        "another folder with --data."
    )


class NewerGames(Storage):
    text = N_(
        "These games were saved by a newer Table Companion. Update this one, or choose another folder with --data."
    )


class NotDeleted(Storage):
    why: Message
    text = N_("The game can't be taken out of the backups, so it stays. {why}")


class BackupWouldLack(Storage):
    why: Message
    text = N_("The last moves are not saved, so a backup would lack them. {why}")


class NotCopied(Storage):
    why: Message
    text = N_("The games could not be copied. {why}")


class NotInHistory(Storage):
    text = N_("That game is not in the history.")


class GameDamaged(Storage):
    number: int
    text = N_("Saved game number {number} is damaged and can't be opened. It has been left as it is.")


class SetAside(Storage):
    file: str
    text = N_("The file of saved games was damaged, and is kept as {file}.")


class WasMissing(Storage):
    text = N_("The file of saved games was missing or empty.")


class GamesSaved(Storage):
    count: int
    text = Nn_("{count} game could be saved.", "{count} games could be saved.")


class FromBackup(Storage):
    count: int
    numbers: tuple[Message, ...]
    text = Nn_(
        "Brought back from a backup, which has no pictures: game {numbers}.",
        "Brought back from a backup, which has no pictures: games {numbers}.",
    )


class GamesLost(Storage):
    count: int
    numbers: tuple[Message, ...]
    text = Nn_("Not readable: game {numbers}.", "Not readable: games {numbers}.")


class GameNumber(Storage):
    number: int
    text = N_("{number}")


class MoreGames(Storage):
    count: int
    text = Nn_("{count} more", "{count} more")


class TooFewPictures(Storage):
    text = N_("A time-lapse needs pictures of at least two moves, and this game has fewer.")


class Unfinished(Storage):
    text = N_("Only a finished game can be sent to BG Stats.")


class PackUnreadable(Storage):
    text = N_("The pieces you taught can't be read. Forget them, and teach them again.")


class NoLongerTaught(Storage):
    text = N_("That piece is no longer among those that were taught.")


class NotForgotten(Storage):
    cause: str
    text = N_("The pieces can't be forgotten: {cause}.")


class OtherGamesPack(Storage):
    found: str
    wanted: str
    text = N_("This pack holds pieces of {found}, not of {wanted}.")


class FaultyLabel(Storage):
    why: Message
    text = N_("The pack has a faulty label. {why}")
