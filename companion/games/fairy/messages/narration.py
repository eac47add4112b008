"""What the screens show and say in a game of Grow Fairy Kingdoms."""

from companion.games.fairy.messages import Fairy
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class Thorns(Fairy):
    count: int
    text = Nn_("{count} thorn", "{count} thorns")


class PlantFigures(Fairy):
    number: int
    figures: tuple[Message, ...]
    text = N_("Plant {number}: {figures}.")


class OpenBuds(Fairy):
    count: int
    text = Nn_("{count} open bud", "{count} open buds")


class PlayersFigures(Fairy):
    name: str
    figures: tuple[Message, ...]
    text = N_("{name}: {figures}.")


class DiceShow(Fairy):
    faces: tuple[int, ...]
    text = N_("The dice show {faces}.")


class Flowers(Fairy):
    count: int
    text = Nn_("{count} flower", "{count} flowers")


class GoldenFlowers(Fairy):
    count: int
    text = Nn_("{count} golden flower", "{count} golden flowers")


class LongBranches(Fairy):
    count: int
    text = Nn_("{count} long branch", "{count} long branches")


class PlantDetail(Fairy):
    thorns: Message
    buds: Message
    text = N_("{thorns}, {buds}")


class NightFallsButton(Fairy):
    text = N_("Night falls")


class IsYoungest(Fairy):
    name: str
    text = N_("{name} is youngest")


class PrunedButton(Fairy):
    text = N_("It's pruned")


class DawnButton(Fairy):
    text = N_("Dawn comes")


class AnotherRound(Fairy):
    text = N_("Play another round")


class GiveAttack(Fairy):
    name: str
    text = N_("It's {name}'s attack")


class EndNight(Fairy):
    text = N_("End the night")


class TheTile(Fairy):
    kind: Message
    text = N_("the {kind}")


class PestOnMyPlant(Fairy):
    kind: Message
    text = N_("the {kind} on my plant")


class MyTile(Fairy):
    kind: Message
    text = N_("my {kind}")


class PestOnPlant(Fairy):
    kind: Message
    owner: str
    text = N_("the {kind} on {owner}'s plant")


class OwnersTile(Fairy):
    owner: str
    kind: Message
    text = N_("{owner}'s {kind}")


class WinnerJoinsPrize(Fairy):
    kind: Message
    text = N_("The winner joins the {kind} to their plant.")


class JoinsPrize(Fairy):
    name: str
    kind: Message
    text = N_("{name} joins the {kind} to their plant.")


class WhoIsYoungest(Fairy):
    names: tuple[str, ...]
    text = N_("Who is youngest: {names:or}?")


class NextTargetOrDawn(Fairy):
    text = N_("Mark the next target, or start the new day.")


class GrowPlants(Fairy):
    text = N_("Grow your plants. Mark a target when everyone is ready.")


class ShuffleIn(Fairy):
    text = N_("Shuffle the pests and golden tiles into the pile.")


class LastDeal(Fairy):
    text = N_("Deal out what is left: this is the last round.")


class Deal(Fairy):
    text = N_("Draw three tiles, pass one on, and grow.")


class DayNumber(Fairy):
    day: int
    text = N_("Day {day}.")


class TakeOff(Fairy):
    tile: Message
    text = N_("Take off {tile}.")


class RollTheRest(Fairy):
    text = N_("Roll any dice that are left, or mark the next target.")


class NightFalls(Fairy):
    text = N_("Night falls.")


class NothingToAttack(Fairy):
    text = N_("There is nothing to attack.")


class TargetIs(Fairy):
    tile: Message
    text = N_("The target is {tile}.")


class Pruned(Fairy):
    text = N_("Pruned.")


class TilePutRight(Fairy):
    text = N_("That tile is put right.")


class PlantOwner(Fairy):
    name: str
    text = N_("That plant is {name}'s.")


class PlantsReady(Fairy):
    text = N_("The plants are ready.")


class Prunes(Fairy):
    text = N_("That prunes it!")


class NotEnough(Fairy):
    text = N_("Not enough.")


class Rolled(Fairy):
    faces: tuple[int, ...]
    text = N_("Rolled {faces}.")


class NothingFor(Fairy):
    names: tuple[str, ...]
    text = N_("There is nothing for {names} to attack.")


class TakeOffMeals(Fairy):
    kinds: tuple[Message, ...]
    text = N_("Take off the caterpillars, and what they ate: {kinds}.")


class TakeOffCaterpillars(Fairy):
    text = N_("Take off the caterpillars.")


class MarkTarget(Fairy):
    text = N_("Mark a target.")


class ASix(Fairy):
    text = N_("a 6")


class OrMore(Fairy):
    needs: int
    text = N_("{needs} or more")


class RollOneDie(Fairy):
    needed: Message
    text = N_("Roll one die: it takes {needed}.")


class RollTheDice(Fairy):
    needed: Message
    text = N_("Roll the dice: it takes {needed}.")


class RollDice(Fairy):
    count: int
    needed: Message
    text = Nn_("Roll {count} die: it takes {needed}.", "Roll {count} dice: it takes {needed}.")


class AttacksWithTheDice(Fairy):
    name: str
    text = N_("{name} attacks with the dice.")


class AttacksWith(Fairy):
    name: str
    count: int
    text = Nn_("{name} attacks with {count} die.", "{name} attacks with {count} dice.")


class ItIsNight(Fairy):
    number: int
    text = N_("It is night {number}.")


class ItIsDay(Fairy):
    number: int
    text = N_("It is day {number}.")


class PointsNow(Fairy):
    count: int
    text = Nn_("It has {count} point now.", "It has {count} points now.")


class HasRot(Fairy):
    name: str
    text = N_("{name}'s plant has rot!")


class APlantHasRot(Fairy):
    text = N_("A plant has rot!")


class HasCaterpillar(Fairy):
    name: str
    text = N_("{name}'s plant has a caterpillar!")


class APlantHasCaterpillar(Fairy):
    text = N_("A plant has a caterpillar!")


class Grows(Fairy):
    name: str
    kind: Message
    text = N_("{name}'s plant grows a {kind}.")


class APlantGrows(Fairy):
    kind: Message
    text = N_("A plant grows a {kind}.")
