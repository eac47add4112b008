"""Why a request is refused."""

from companion.words.catalogue import N_
from companion.words.message import Message


class Web(Message, scope="web"):
    pass


class NotThere(Web):
    text = N_("There is nothing at this address.")


class Garbled(Web):
    text = N_("That did not arrive properly. Reload the page and try again.")


class Misshapen(Web):
    text = N_("That can't be done in this game. Check what you chose, and how many.")


class TooBig(Web):
    text = N_("That is too big to send.")


class UploadTooBig(Web):
    megabytes: float
    text = N_("That is too big: the most that can be sent is {megabytes:.3g} MB.")


class BackupTooBig(Web):
    megabytes: int
    text = N_("That is too big: a backup may have at most {megabytes:,} MB.")


class CutShort(Web):
    text = N_("That did not arrive whole. Check the Wi-Fi, and try again.")


class Failed(Web):
    text = N_("Something went wrong with that. The game is safe: please try again.")


class TooFast(Web):
    text = N_("This device is asking too fast. Close some of its tabs and try again.")


class NotEncrypted(Web):
    text = N_("This link is out of date. Scan the code again, or open the link that the companion printed.")


class WrongHost(Web):
    text = N_("Open Table Companion at the address that it printed, or scan its code.")


class OtherSite(Web):
    text = N_("Another web site tried to use Table Companion, and was refused.")


class JoinFirst(Web):
    text = N_("Scan the code on the table screen to join.")


class OnlyTableScreen(Web):
    text = N_("That can only be done on the table screen.")


class OnlyComputer(Web):
    text = N_("That can only be done on the computer itself.")


class Nobody(Web):
    text = N_("Nobody may do that.")


class Joining(Web):
    text = N_("Joining the table…")


class OldCode(Web):
    text = N_("That code is no longer good. Scan the one on the table screen, or use the link that was printed.")


class NoHomeNetwork(Web):
    text = N_("This computer is not on a home network. Connect it to the same Wi-Fi as the phones.")


class SharingFailed(Web):
    address: str
    text = N_("This computer would not let phones in at {address}. Check its firewall and its Wi-Fi.")


class LinkTooLong(Web):
    text = N_("That link is too long for a code. Open it on the phone instead.")


class NoSuchGame(Web):
    text = N_("There is no such game.")


class PortInUse(Web):
    port: int
    text = N_("Port {port} is in use, or is not allowed. Choose another with --port, or leave --port out.")


class NotSaved(Web):
    why: Message
    text = N_("The last moves could not be saved. {why}")


class BadWebhook(Web):
    text = N_("A webhook needs an address such as http://127.0.0.1:8123/games, beginning with http:// or https://.")


class WebhookFailed(Web):
    host: str
    cause: str
    text = N_("The webhook at {host} is not taking events ({cause}). The game goes on.")


class OnTurn(Web):
    text = N_("to play")


class NeedsJavaScript(Web):
    text = N_("Table Companion needs JavaScript. Switch it on in the browser's settings.")


class NoSuchLanguage(Web):
    text = N_("Table Companion doesn't speak that language.")
