import shutil
from importlib.resources import files

import cv2
import numpy as np
import pytest

from calibration.training import gallery
from companion.staging import paint


def forget():
    for name in dir(gallery):
        getattr(getattr(gallery, name), "cache_clear", lambda: None)()


@pytest.fixture(autouse=True)
def small_gallery(tmp_path, monkeypatch):
    """In place of Debian's thousands of pictures, which only training needs."""
    monkeypatch.setattr(gallery, "_SHARE", tmp_path)
    monkeypatch.setattr(gallery, "user_cache_path", lambda *_, **__: tmp_path)
    rng = np.random.default_rng(0)
    for folder in gallery._FOLDERS.values():
        (tmp_path / folder).mkdir(parents=True)
        shutil.copy(files("reportlab") / "fonts" / "Vera.ttf", tmp_path / folder)
        for name in ("a.png", "b.png", "c.jpg"):
            cv2.imwrite(str(tmp_path / folder / name), paint.illustration(rng, 64, 64))
    forget()
    yield
    forget()
