"""What sources are called, and why they give no picture."""

from companion.words.catalogue import N_
from companion.words.message import Message


class Sources(Message, scope="sources"):
    pass


class Named(Sources):
    name: str
    text = N_("{name}")


class UnnamedCamera(Sources):
    text = N_("Camera")


class NumberedCamera(Sources):
    number: int
    text = N_("Camera {number}")


class CameraAt(Sources):
    address: str
    text = N_("The camera at {address}")


class Phone(Sources):
    text = N_("Phone")


class TheDemo(Sources):
    text = N_("The demo")


class NoSource(Sources):
    text = N_("Nothing")


class NoSuchSource(Sources):
    name: str
    text = N_("There is no video or folder called {name}. Check the name.")


class NotAnAddress(Sources):
    text = N_("A camera's address looks like rtsp://192.168.1.20/live or http://192.168.1.20:8080/video.")


class UnescapedPassword(Sources):
    text = N_("Write any /, ?, # or @ in the camera's password as %2F, %3F, %23 or %40.")


class Starting(Sources):
    text = N_("The camera is starting.")


class NoCamera(Sources):
    text = N_("No camera was found. Plug one in, use a phone or a photo, or watch the demo.")


class NoSuchCamera(Sources):
    name: str
    text = N_("No camera called {name} was found. Plug it in, or choose another.")


class Unplugged(Sources):
    text = N_("The camera has been unplugged. Plug it in again, and the game carries on.")


class Frozen(Sources):
    text = N_("The camera's picture has frozen. If it stays so, unplug the camera and plug it in again.")


class Black(Sources):
    text = N_("The camera's picture is black. Open its cover, or switch on a light.")


class Busy(Sources):
    camera: Message
    text = N_("{camera} gives no picture. Close any other program that uses it, or check that this program may use it.")


class BusyOnWindows(Sources):
    camera: Message
    text = N_(
        "{camera} gives no picture. Close any other program that uses it, or allow desktop apps under Settings, "
        "Privacy & security, Camera."
    )


class BusyOnMac(Sources):
    camera: Message
    text = N_(
        "{camera} gives no picture. Close any other program that uses it, or allow Table Companion, or your "
        "terminal, under System Settings, Privacy & Security, Camera."
    )


class BusyOnLinux(Sources):
    camera: Message
    text = N_(
        "{camera} gives no picture. Close any other program that uses it, or check that you belong to the group "
        "called video."
    )


class NoDecoder(Sources):
    text = N_("On macOS 13, videos and cameras' addresses need Python 3.11 to 3.14.")


class FolderUnopened(Sources):
    folder: str
    cause: str
    text = N_("The folder {folder} can't be opened: {cause}.")


class FolderEmpty(Sources):
    folder: str
    text = N_("There are no pictures in the folder {folder}.")


class FolderUnreadable(Sources):
    folder: Message
    text = N_("None of the pictures in the folder {folder} can be read.")


class LeftOut(Sources):
    file: str
    why: Message
    text = N_("{file} was left out. {why}")


class WaitingForPhone(Sources):
    text = N_("Waiting for the phone's camera.")


class PhoneStalled(Sources):
    text = N_("The phone has stopped sending pictures. Wake it and open its camera page again.")


class PhoneBlack(Sources):
    text = N_("The phone's picture is black. Unlock the phone, and check that nothing covers its camera.")


class PlaybackFailed(Sources):
    recording: Message
    text = N_("{recording} could not be played to its end.")


class Ended(Sources):
    recording: Message
    text = N_("{recording} has played to its end.")


class StreamStalled(Sources):
    camera: Message
    text = N_("{camera} has stopped sending pictures. Check that it is awake and in range.")


class StreamFailed(Sources):
    camera: Message
    text = N_("{camera} could not be read. Enter its address again.")


class Untrusted(Sources):
    camera: Message
    cause: str
    text = N_(
        "{camera} has a certificate that this computer can't trust ({cause}). Use the address that starts with "
        "rtsp:// or http://."
    )


class WrongPassword(Sources):
    camera: Message
    text = N_("{camera} refused the name or password. Enter its address again, with name:password@ after the //.")


class StreamTooLarge(Sources):
    camera: Message
    megapixels: int
    text = N_("{camera} sends pictures of more than {megapixels} megapixels. Set it to 4K or less.")


class Unreachable(Sources):
    camera: Message
    text = N_("{camera} gives no picture. Check that it is on the Wi-Fi, and its address.")


class BreaksOff(Sources):
    video: Message
    at: float
    length: float
    text = N_("{video} breaks off at {at:.1f} s, of about {length:.0f} s. It was cut short, or is damaged there.")


class NoSuchVideo(Sources):
    file: str
    text = N_("There is no video called {file}. Check the name.")


class VideoUnopened(Sources):
    file: str
    cause: str
    text = N_("{file} can't be opened: {cause}.")


class VideoTooLarge(Sources):
    file: str
    megapixels: int
    text = N_("The pictures in {file} are larger than the limit of {megapixels} megapixels. Film at 4K or less.")


class NotAVideo(Sources):
    file: str
    text = N_(
        "{file} is not a video that can be played, or it was cut short while being saved. MP4, MOV, WebM and AVI "
        "all work."
    )
