"""A table that is filmed scene by scene, so that a test can do whatever the screen asks for next."""

import math
import queue
import time

import numpy as np

from calibration.measuring.film_file import write_video
from companion.sources.messages import Named
from companion.sources.source import Frame, Recording
from companion.sources.video import Video
from companion.staging.arms import any_arm
from companion.staging.camera import Camera
from companion.staging.canvas import Sun
from companion.staging.film import Film, Touch
from companion.staging.film.frames import frames
from companion.staging.film.stage import DEMO_RATE, DEMO_TABLE, Stage
from companion.staging.lamps import Lamp
from tests.sources.playback import play_between

NEAR, FAR = 0, 1  # the sides from which arms come
PATIENCE = 60  # seconds


class Filmed(Recording):
    """Each scene is written as a video file, and played from it."""

    kind = "video"

    def __init__(self, folder, things, span=620):
        super().__init__(Named("The table"), math.inf)
        self._folder, self._scenes, self._rng = folder, queue.Queue(), np.random.default_rng(1)
        camera = Camera((1120, 630), span, tilt=12, turn=3)
        arms = any_arm(self._rng), any_arm(self._rng)
        self.stage, self.things = Stage(camera, DEMO_TABLE, Sun(), Lamp(), 1.5, DEMO_RATE, arms, (180, 0)), things
        self._shoot(Film(self.stage, self._rng, things))

    def reach(self, side, point, changes=None, hold=math.inf):
        """Returns when the scene has been watched; or at once, if it is to `hold` so many seconds in."""
        film = Film(self.stage, self._rng, self.things)
        film.seconds = 0.1
        film.reach(side, Touch(point, changes or {}), pause=1.0)
        self.things = {name: thing for name, thing in (self.things | (changes or {})).items() if thing}
        play_between(self, hold=self.newest.time + hold)
        self._shoot(film)
        if hold == math.inf:
            self.watched()

    def watched(self):
        deadline = time.monotonic() + PATIENCE
        while self._scenes.unfinished_tasks:
            assert time.monotonic() < deadline and self.fault is None, self.fault
            time.sleep(0.02)

    def frames(self):
        start = 0.0
        while not self._stopping.is_set():
            try:
                file = self._scenes.get(timeout=0.05)
            except queue.Empty:
                continue
            for frame in Video(file).frames():
                yield Frame(frame.picture, start + frame.time)
            start += frame.time + 1 / DEMO_RATE
            self._scenes.task_done()

    def _shoot(self, film):
        file = self._folder / f"scene-{len(list(self._folder.glob('scene-*')))}.mp4"
        write_video(file, (picture for _, picture in frames(film)), self.stage.camera.size, DEMO_RATE)
        self._scenes.put(file)
