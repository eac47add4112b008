import numpy as np
import pytest

from companion.storage.pack_store import PackStore
from companion.vision.teaching.labels import LabelError
from companion.vision.teaching.pack import Sample


def test_a_card_with_other_dots_than_the_rest_of_its_picture_is_refused(tmp_path):
    packs, faces = PackStore(tmp_path), np.random.default_rng(0).integers(0, 255, (2, 40, 30, 3), np.uint8)
    packs.learn("refused", [Sample("yeti:1/3", faces[0])])
    with pytest.raises(LabelError, match="can't have both 3 and 5 dots"):
        packs.learn("refused", [Sample("yeti:2/5", faces[1])])
    assert packs.labels("refused") == ["yeti:1/3"]
