"""Which source the table is watched through, and the phone that may be lending its camera."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import asdict, replace

from companion.errors import CompanionError
from companion.files import replace_file
from companion.play import messages
from companion.sources.address import is_address
from companion.sources.camera import Camera, list_cameras
from companion.sources.pushed import Pushed
from companion.sources.source import Missing, Recording, Source
from companion.sources.stream import Stream
from companion.tracking.follower import Follower
from companion.tracking.status import FaultView, FollowerStatus
from companion.vision.arrays import Picture
from companion.words.message import NOTHING, Message

Opener = Callable[[], Source | None]  # a stopped source can't start again, so what is kept is the way to make one

FORMAT_VERSION = 1
LOW_BATTERY = 20  # per cent; where phones begin to dim and to save power


class Replaced(CompanionError):
    code = "replaced"


class CameraStatus(FollowerStatus, kw_only=True):
    battery: Message
    can_resume: bool  # there is a camera to go back to after a photo


class Cameras:
    """Only the table's camera thread changes it: see `Table.ask_camera`."""

    def __init__(self, follower: Follower, file: Path, on_change: Callable[[], None], launched: Opener | None) -> None:
        """`launched` is what the command line asked for. Without it, the webcam that was chosen last is used."""
        self._follower, self._file, self._on_change = follower, file, on_change
        self._webcam, mirrored, self._off = self._remembered()
        self._open: Opener = launched or self._usual_webcam
        self._phone = ""  # the browser that lends its camera, in place of the chosen one
        self._switched = False  # somebody has chosen a camera since the launch
        self._asleep = self._low_battery = False
        self._wanted = False  # there is a camera to go back to after a photo
        self._mirrored = mirrored and launched is None  # the chosen camera's, which outlasts a phone's turn
        follower.mirror(self._mirrored)

    def start(self) -> None:
        """Goes back to the chosen source, after photos or the demo."""
        try:
            source = Pushed() if self._phone else self._open()
        except CompanionError as error:  # the file has gone since the launch: the game can still be played
            source = Missing(error.message)
        self._wanted = source is not None
        self._follower.use_source(source)

    def resume(self) -> None:
        """After a photo."""
        if self._follower.source is None:
            self.start()

    def rewind(self) -> None:
        """A video or a folder begins again with each game."""
        if isinstance(self._follower.source, Recording | Missing):
            self.start()

    def use_webcam(self, camera: str) -> None:
        if camera == Stream.kind and isinstance(self._follower.source, Stream):
            return
        if camera not in [listed.id for listed in list_cameras()]:
            raise CompanionError(messages.CameraGone())
        self._webcam, self._off = camera, False
        self._save()
        self._switch(lambda: Camera(camera))

    def use_stream(self, address: str) -> None:
        Stream(address)  # a faulty address is refused before anything changes
        self._webcam, self._off = address, False
        self._save()
        self._switch(lambda: Stream(address))

    def use_none(self) -> None:
        """The family plays by tapping, also after a restart."""
        self._off = True
        self._save()
        self._switch(lambda: None)

    def mirror(self, mirrored: bool) -> None:
        self._follower.mirror(mirrored)
        if not self._phone:
            self._mirrored = mirrored
            self._save()

    def lend(self, browser: str) -> None:
        self._switch(self._open, browser)

    def take_back(self, browser: str) -> None:
        """The chosen camera takes over again."""
        if self.is_lent_by(browser):
            self._switch(self._open)

    def is_lent_by(self, browser: str) -> bool:
        return browser == self._phone

    def push(self, browser: str, picture: Picture, battery: int | None) -> bool:
        """False while a photo has taken the camera's place. The phone keeps its own meanwhile."""
        if not self._switched:  # it was the camera before the companion was restarted
            self.lend(browser)
        if not self.is_lent_by(browser):
            raise Replaced(messages.CameraReplaced())
        source = self._follower.source
        if isinstance(source, Pushed):
            source.push(picture)
        self._report(asleep=False, low_battery=battery is not None and battery <= LOW_BATTERY)
        return isinstance(source, Pushed)

    def fell_asleep(self, browser: str) -> None:
        if self.is_lent_by(browser):
            self._report(asleep=True, low_battery=self._low_battery)

    def status(self) -> CameraStatus:
        """The follower's, with what only the phone could tell."""
        status, source = self._follower.status(), self._follower.source
        if isinstance(source, Pushed) and self._asleep:
            status = replace(status, fault=FaultView("asleep", messages.PhoneAsleep()), activity="fault")
        battery = messages.BatteryLow() if isinstance(source, Pushed) and self._low_battery else NOTHING
        return CameraStatus(**asdict(status), battery=battery, can_resume=self._wanted and source is None)

    def _switch(self, opener: Opener, phone: str = "") -> None:
        self._open, self._phone, self._switched = opener, phone, True
        self._asleep = self._low_battery = False
        self.start()
        self._follower.mirror(self._mirrored and not phone)  # a browser never mirrors the frames themselves

    def _report(self, asleep: bool, low_battery: bool) -> None:
        if (asleep, low_battery) != (self._asleep, self._low_battery):
            self._asleep, self._low_battery = asleep, low_battery
            self._on_change()

    def _usual_webcam(self) -> Source | None:
        if self._off:
            return None
        if is_address(self._webcam):
            with suppress(CompanionError):
                return Stream(self._webcam)
        present = self._webcam and self._webcam in [camera.id for camera in list_cameras()]
        return Camera(self._webcam if present else None)

    def _remembered(self) -> tuple[str, bool, bool]:
        with suppress(OSError, ValueError, RecursionError):
            match json.loads(self._file.read_bytes()):
                case {"version": version, "camera": str(camera), "mirrored": bool(flip), **more}:
                    if version == FORMAT_VERSION:
                        return camera, flip, more.get("off") is True
        return "", False, False

    def _save(self) -> None:
        kept = {"version": FORMAT_VERSION, "camera": self._webcam, "mirrored": self._mirrored}
        kept |= {"off": self._off}
        with suppress(OSError):  # it then holds until the companion is closed
            replace_file(self._file, json.dumps(kept).encode())
