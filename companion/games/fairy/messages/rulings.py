"""The house rules, refusals and results of Grow Fairy Kingdoms."""

from companion.games.fairy.messages import Fairy
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class WhichGoal(Fairy):
    text = N_("How many points win?")


class WhichShield(Fairy):
    text = N_("Which tiles does a leaf shield?")


class ShieldsBeside(Fairy):
    text = N_("Any that share a side with it")


class ShieldsJoined(Fairy):
    text = N_("Only those joined to it")


class WhichAim(Fairy):
    text = N_("How are the dice aimed?")


class AimAll(Fairy):
    text = N_("All at one target")


class AimEach(Fairy):
    text = N_("A target for each die")


class WhichPruned(Fairy):
    text = N_("Where do pruned tiles go?")


class PrunedBack(Fairy):
    text = N_("Back into the pile")


class PrunedOut(Fairy):
    text = N_("Out, for a faster game")


class Taken(Fairy):
    text = N_("There is a tile there already.")


class OneBase(Fairy):
    text = N_("A plant has only one base.")


class OwnPest(Fairy):
    text = N_("A pest goes on somebody else's plant.")


class NoTile(Fairy):
    text = N_("There is no tile there.")


class Rooted(Fairy):
    text = N_("Only today's tiles can be moved, and only until night falls.")


class NightAlready(Fairy):
    text = N_("It is night already.")


class NoTargets(Fairy):
    text = N_("Nothing can be attacked tonight.")


class AttacksLeft(Fairy):
    text = N_("Not everyone has attacked yet.")


class Loose(Fairy):
    kind: Message
    text = N_("That {kind} isn't joined. One of its buds must meet an open bud of the plant.")


class TooEarly(Fairy):
    text = N_("Pests and golden tiles only join the pile after round 3.")


class WrongOrder(Fairy):
    text = N_("Everyone grows first. Then come the caterpillars, and rot last.")


class AllLaid(Fairy):
    text = N_("All of today's tiles are on the table: three for each player.")


class NoOpenBud(Fairy):
    name: str
    text = N_("{name}'s plant has no open bud left. Move today's tiles so that it can grow.")


class StillDay(Fairy):
    text = N_("It is still day. Attacks come at night.")


class PrizeFirst(Fairy):
    text = N_("First join the golden tile to its new plant.")


class WhoseAttack(Fairy):
    name: str
    text = N_("It's {name}'s attack.")


class NotYourAttack(Fairy):
    name: str
    text = N_("It isn't {name}'s attack.")


class BaseStays(Fairy):
    text = N_("A base can never be pruned.")


class CutOff(Fairy):
    text = N_("That tile is cut off from its plant, so it can't be attacked.")


class NotAnEnd(Fairy):
    text = N_("Only the tile at the very end of a branch can be attacked.")


class RotProtects(Fairy):
    text = N_("Rot protects that tile. Attack the rot instead.")


class OwnPlant(Fairy):
    text = N_("That is your own plant. On it, you can only attack pests.")


class TargetFirst(Fairy):
    text = N_("Mark a target before you roll.")


class OneDieAtATime(Fairy):
    text = N_("Roll one die at a time.")


class TooManyDice(Fairy):
    number: int
    text = N_("That is too many dice: {number} left to roll.")


class NotAttacked(Fairy):
    text = N_("No tile has been attacked.")


class Missed(Fairy):
    needs: int
    text = N_("That tile stays, unless a die shows {needs} or more.")


class NoGrowingAtNight(Fairy):
    text = N_("Plants don't grow at night.")


class BadKind(Fairy):
    choices: str
    text = N_("“kind” must be one of: {choices}.")


class BadBuds(Fairy):
    text = N_("“buds” must be some of the letters N, E, S and W.")


class WinsByThorns(Fairy):
    names: tuple[str, ...]
    text = N_("{names} wins by thorns!")


class ShareWinByThorns(Fairy):
    names: tuple[str, ...]
    text = N_("{names} share the win by thorns!")


class WinsBothWays(Fairy):
    names: tuple[str, ...]
    count: int
    text = Nn_("{names} wins with {count} point and by thorns!", "{names} wins with {count} points and by thorns!")


class ShareWinBothWays(Fairy):
    names: tuple[str, ...]
    count: int
    text = Nn_(
        "{names} share the win with {count} point and by thorns!",
        "{names} share the win with {count} points and by thorns!",
    )


class TooManyPlants(Fairy):
    count: int
    players: int
    text = Nn_(
        "There is {count} plant, but only {players} players.", "There are {count} plants, but only {players} players."
    )


class DiceLeft(Fairy):
    name: str
    count: int
    text = Nn_(
        "{name} still has {count} die to roll at the same target.",
        "{name} still has {count} dice to roll at the same target.",
    )


class YoungestFirst(Fairy):
    names: tuple[str, ...]
    text = N_("Who is the youngest of {names}? They go first.")


class NightIsOver(Fairy):
    text = N_("Dawn has come already.")


class NotWon(Fairy):
    text = N_("That golden tile has not been won.")
