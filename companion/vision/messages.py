"""Why a reading is in doubt, and what would help."""

from companion.words.catalogue import N_
from companion.words.message import Message


class Vision(Message, scope="vision"):
    pass


class UnderHand(Vision):
    text = N_("A hand is in the way. Take it out of the picture for a moment.")


class CutOff(Vision):
    text = N_("Some pieces are cut off by the edge of the picture. Move the camera back, or slide them in.")


class Covered(Vision):
    text = N_("Something lies on the pieces. Take it away.")


class Mirrored(Vision):
    text = N_("The picture is a mirror image. Switch mirroring off in the camera, or switch it back on this page.")


class Dark(Vision):
    text = N_("It is too dark. Switch on another light.")


class Glare(Vision):
    text = N_("A light is shining back at the camera. Move the lamp or the camera a little.")


class Small(Vision):
    text = N_("The pieces look very small. Bring the camera closer.")


class Blurred(Vision):
    text = N_("The picture is out of focus. Wipe the lens, or move the camera back a little.")


class RaiseByHalf(Vision):
    text = N_(
        "Raise the camera, so that it looks down on the table. It should stand about half as high again: on the "
        "game's box, say."
    )


class RaiseTwofold(Vision):
    text = N_(
        "Raise the camera, so that it looks down on the table. It should stand about twice as high: on the game's "
        "box, say."
    )


class RaiseThreefold(Vision):
    text = N_(
        "Raise the camera, so that it looks down on the table. It should stand about three times as high: on the "
        "game's box, say."
    )


class MaybeNoPiece(Vision):
    text = N_("I can't tell whether this is one of the game's pieces. Move other things away from the pieces.")


class MaybeAnother(Vision):
    text = N_("I can't make out what may be another piece. Move other things away from the pieces.")


class Unread(Vision):
    text = N_("I can't make out every piece. Spread them so that none covers another.")


class Askew(Vision):
    text = N_("This piece is out of line with the rest. Straighten it.")


class Untaught(Vision):
    text = N_("I don't know this piece. Teach it to me, or take it off the table.")


class Unlike(Vision):
    text = N_("This piece is not quite like any that I was taught. Teach it to me, or take it off the table.")


class Torn(Vision):
    label: Message | str
    rival: Message | str
    text = N_("I can't tell whether this is {label} or {rival}. Move it nearer the camera.")


class FaceDown(Vision):
    text = N_("a piece that lies face down")


class WhichWay(Vision):
    text = N_("I can't tell which way this piece lies. Move it nearer the camera.")


class TornDie(Vision):
    face: int
    rival: int
    text = N_("I can't tell whether this die shows {face} or {rival}. Move it nearer the camera.")


class NoPips(Vision):
    text = N_("I can't make out the pips on this die. Use dice with bolder pips.")


class TooManyDice(Vision):
    most: int
    text = N_("There are more than {most} dice, which is all that I read at once.")


class NoDice(Vision):
    text = N_("I can't see any dice. Point the camera at them, from above if you can.")


class NoTiles(Vision):
    text = N_("I can't see any of the tiles that I was taught. Point the camera at them, from above if you can.")


class TeachTilesFirst(Vision):
    text = N_("Tiles must be taught first: make a pack with `companion teach`, and name it with --pack.")


class MissingWeights(Vision):
    name: str
    text = N_("The file {name} is missing from this copy of Table Companion. Install it again.")


class ReadingFault(Vision):
    fault: str
    text = N_("A fault in Table Companion stopped this reading ({fault}). Try another picture.")


class InFile(Vision):
    path: str
    trouble: Message
    text = N_("{path}: {trouble}")


class EmptyFile(Vision):
    text = N_("The file is empty. Copy the picture again.")


class LargeFile(Vision):
    megabytes: int
    text = N_("The file is larger than the limit of {megabytes} MB.")


class DamagedPicture(Vision):
    text = N_("The picture is damaged or only partly there. Copy it again, or take it again.")


class NoHeic(Vision):
    text = N_("This copy can't read HEIC photos. Send it from the phone, or as a JPEG.")


class Narrow(Vision):
    width: int
    height: int
    text = N_("At {width} by {height} pixels the picture is too small or too narrow to show a table.")


class ManyPixels(Vision):
    megapixels: int
    width: int
    height: int
    text = N_(
        "The limit is {megapixels} megapixels and this picture has {width} by {height} pixels. Use a smaller one."
    )


class CountlessPixels(Vision):
    megapixels: int
    text = N_("The limit is {megapixels} megapixels and this picture has more. Use a smaller one.")


class IsAVideo(Vision):
    text = N_("This is a video, not a picture. Use a photo, or follow the video with `companion replay`.")


class IsAPdf(Vision):
    text = N_("This is a PDF, not a picture. Use a photo of the table.")


class NoPicture(Vision):
    text = N_("This file is not a picture that I can read. Use a JPEG, HEIC, PNG or WebP photo.")
