"""What the screens show and say in a game of Matchstix."""

from companion.games.matchstix.messages import Matchstix
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class Added(Matchstix):
    name: str
    text = N_("{name} added a stick.")


class Removed(Matchstix):
    name: str
    text = N_("{name} removed a stick.")


class Pivoted(Matchstix):
    name: str
    text = N_("{name} pivoted a stick.")


class Moved(Matchstix):
    name: str
    text = N_("{name} moved a stick.")


class NoMoreCards(Matchstix):
    text = N_("No more cards: show the result")


class LastCards(Matchstix):
    text = N_("That was the last action. Does any card match?")


class SticksInShape(Matchstix):
    count: int
    text = Nn_("{count} stick in the shape.", "{count} sticks in the shape.")


class CardsMatching(Matchstix):
    count: int
    matching: int
    text = Nn_("{count} card, {matching} matching.", "{count} cards, {matching} matching.")


class CardsMirrored(Matchstix):
    count: int
    text = Nn_("{count} card is the mirror image.", "{count} cards are the mirror image.")


class AnyOtherCard(Matchstix):
    text = N_("Does any other card match?")


class LastCardDrawn(Matchstix):
    text = N_("That was the last card: one more turn each.")


class CostsACard(Matchstix):
    text = N_("That costs a card.")


class CardWorth(Matchstix):
    count: int
    text = Nn_("That card is worth {count} point.", "That card is worth {count} points.")


class StickPutRight(Matchstix):
    text = N_("That stick is put right.")


class SticksReady(Matchstix):
    text = N_("The sticks are ready.")


class ScoreFor(Matchstix):
    name: str
    text = N_("Score it for {name}")


class HowManyPoints(Matchstix):
    name: str
    text = N_("How many points is {name}'s card worth?")


class ScoreIt(Matchstix):
    text = N_("A card matches: score it!")


class MakeAction(Matchstix):
    text = N_("Make an action.")


class OneMoreAction(Matchstix):
    name: str
    text = N_("One more action, {name}.")


class ScoredAndPaid(Matchstix):
    scored: int
    paid: int
    text = N_("{scored} scored, {paid} paid")


class ScoreMatchingCard(Matchstix):
    text = N_("Score a matching card")


class HasMatch(Matchstix):
    name: str
    text = N_("Score {name}'s card")


class ScoreAnother(Matchstix):
    name: str
    text = N_("Score another card for {name}")


class ClaimFails(Matchstix):
    name: str
    text = N_("{name}'s card doesn't match.")


class ClaimMatches(Matchstix):
    name: str
    text = N_("{name}'s card matches!")


class ClaimScores(Matchstix):
    name: str
    count: int
    text = Nn_("{name}'s card matches, for {count} point!", "{name}'s card matches, for {count} points!")


class LastTurn(Matchstix):
    name: str
    text = N_("{name}'s last turn: two actions.")


class TwoActions(Matchstix):
    name: str
    text = N_("{name}'s turn: two actions.")


class CardsScored(Matchstix):
    count: int
    text = Nn_("{count} card scored", "{count} cards scored")


class YourCardMatches(Matchstix):
    text = N_("One of your cards matches!")


class FreshCardWaits(Matchstix):
    text = N_("If you just drew it, it has to wait.")


class OneActionLeft(Matchstix):
    name: str
    text = N_("{name} has one action left")


class BothActionsLeft(Matchstix):
    name: str
    text = N_("{name} has both actions left")


class NoSticks(Matchstix):
    text = N_("There are no sticks in the shape.")


class MirrorImage(Matchstix):
    text = N_("It is the mirror image.")


class OtherSize(Matchstix):
    count: int
    size: int
    text = Nn_(
        "The card has {count} stick, and the shape has {size}.",
        "The card has {count} sticks, and the shape has {size}.",
    )


class Shape(Matchstix):
    count: int
    sticks: tuple[Message, ...]
    text = Nn_(
        "The shape has {count} stick. Counting joints from its far left: {sticks}.",
        "The shape has {count} sticks. Counting joints from its far left: {sticks}.",
    )


class RunsUp(Matchstix):
    row: int
    joint: int
    text = N_("away from you from row {row}, joint {joint}")


class RunsLeft(Matchstix):
    row: int
    joint: int
    text = N_("left from row {row}, joint {joint}")


class RunsDown(Matchstix):
    row: int
    joint: int
    text = N_("towards you from row {row}, joint {joint}")


class RunsRight(Matchstix):
    row: int
    joint: int
    text = N_("right from row {row}, joint {joint}")


class AddStick(Matchstix):
    lay: Message
    text = N_("Add a stick that runs {lay}.")


class RemoveStick(Matchstix):
    lift: Message
    text = N_("Remove the stick that runs {lift}.")


class PivotStick(Matchstix):
    lift: Message
    lay: Message
    text = N_("Pivot the stick that runs {lift}, so that it runs {lay}.")


class MoveStick(Matchstix):
    lift: Message
    lay: Message
    text = N_("Move the stick that runs {lift}, so that it runs {lay}.")


class SticksElsewhere(Matchstix):
    count: int
    text = Nn_("{count} stick is in a different place.", "{count} sticks are in a different place.")


class CardsWorth(Matchstix):
    count: int
    points: Message
    text = Nn_("{count} card of {points}", "{count} cards of {points}")


class CardsPaid(Matchstix):
    count: int
    text = Nn_("{count} card paid", "{count} cards paid")
