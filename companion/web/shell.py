"""The one page, in the device's language, with the words that its scripts need."""

from flask import render_template, request

from companion.web import cookies, messages
from companion.web.encoding import language
from companion.words.catalogue import languages, page_words
from companion.words.formats import own_name
from companion.words.message import NOTHING, Message, say


def render_shell(notice: Message = NOTHING, script: str = "", games: tuple[str, ...] = ()) -> str:
    spoken = language()
    words = {
        **page_words(spoken),
        "languages": {code: own_name(code) for code in languages()},
        "chosen": spoken if request.cookies.get(cookies.LANGUAGE) == spoken else "",
    }
    said = {"notice": say(notice, spoken), "no_script": say(messages.NeedsJavaScript(), spoken)}
    return render_template("shell.html", language=spoken, words=words, script=script, games=games, **said)
