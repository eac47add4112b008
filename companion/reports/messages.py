"""Why a report can't be made or read."""

from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class Reports(Message, scope="reports"):
    pass


class Damaged(Reports):
    text = N_("This is not a Table Companion report, or it is damaged.")


class TooLarge(Reports):
    megabytes: int
    text = N_("This report unpacks to more than the limit of {megabytes} MB.")


class MasksTooLarge(Reports):
    megapixels: int
    text = N_("This report's masks unpack to more than {megapixels} megapixels.")


class PicturesTooLarge(Reports):
    megapixels: int
    text = N_("This report's pictures unpack to more than {megapixels} megapixels.")


class NoSuchPlace(Reports):
    text = N_("There is no such place in the pictures.")


class TooManyPlaces(Reports):
    count: int
    text = Nn_(
        "At most {count} place can be added. Press Show more instead.",
        "At most {count} places can be added. Press Show more instead.",
    )
