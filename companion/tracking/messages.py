"""What the tracker has to say, whatever the game."""

from companion.words.catalogue import N_
from companion.words.message import Message


class Tracking(Message, scope="tracking"):
    pass


class PictureUnread(Tracking):
    text = N_("That picture could not be read. The game is safe, and the next one will be tried.")


class NoCamera(Tracking):
    text = N_("No camera")


class Paused(Tracking):
    text = N_("Paused")


class NeedsAnswer(Tracking):
    text = N_("Needs an answer")


class ReadingTable(Tracking):
    text = N_("Reading the table")


class HandInView(Tracking):
    text = N_("Hand in view")


class Watching(Tracking):
    text = N_("Watching")


class HandOverPieces(Tracking):
    text = N_("A hand is over the pieces. Take it away, and try again.")


class NoGameChosen(Tracking):
    text = N_("Choose a game first.")


class NoGamePlayed(Tracking):
    text = N_("No game is being played.")


class NothingToCarryOn(Tracking):
    text = N_("The camera sees no pieces to carry on from. Point it at them, or take a photo.")


class WhatHappened(Tracking):
    text = N_("What happened?")


class QuestionSettled(Tracking):
    text = N_("That question has been settled already.")


class FoulSettled(Tracking):
    text = N_("That has been settled already.")


class Mended(Tracking):
    text = N_("I have put the last moves right.")


class NoMoveMade(Tracking):
    text = N_("No move was made.")
