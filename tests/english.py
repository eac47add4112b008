"""What a screen in English gets of a value."""

import json

from companion.words.encoding import in_words


def english(value):
    return json.loads(json.dumps(in_words(value)))
