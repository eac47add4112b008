"""How to play Grow Fairy Kingdoms: the rules in short, the guided round and the kit."""

from companion.games.fairy.messages import Fairy
from companion.words.catalogue import N_, Nn_


class KitAdvice(Fairy):
    text = N_(
        "Print on matt card, and cut down the middle of the dark lines. Add some dice. A moon tile marks a target."
    )


class FirstDay(Fairy):
    text = N_(
        "Each lay a base in front of you. Draw three tiles, and pass one to anyone you like. Then join a tile to "
        "your base, so that the stalks meet."
    )


class PestsJoin(Fairy):
    text = N_(
        "Shuffle in the pests and golden tiles. A pest goes on a rival's bud, and you draw again. Rot blocks the "
        "bud, and a caterpillar eats its tile. Golden tiles count double."
    )


class NewDay(Fairy):
    count: int
    text = Nn_(
        "A new day: draw, pass and grow again. Whoever has {count} point at a dawn wins.",
        "A new day: draw, pass and grow again. Whoever has {count} points at a dawn wins.",
    )


class JoinTheRest(Fairy):
    text = N_("Join the rest of your tiles. You may move today's tiles until night, but leave a bud open.")


class FlowerScores(Fairy):
    text = N_("A flower is a point. Keep growing.")


class BranchScores(Fairy):
    text = N_("Three tiles in a row, at a branch's end, are a point.")


class GoldenPrize(Fairy):
    text = N_("A golden tile that you prune is yours. Join it to your own plant.")


class EveryoneAttacks(Fairy):
    text = N_("Everyone attacks once, fewest thorns first. Touch the end of a rival's branch with a face-down tile.")


class TakeItOff(Fairy):
    text = N_("That prunes it. Take the tile off, and put it back in the pile.")


class LeafShields(Fairy):
    needs: int
    text = N_("A leaf shields this tile, so it takes a {needs} or more. Throw!")


class NightComes(Fairy):
    text = N_(
        "When all have grown, night falls. Whoever has fewest thorns, or is youngest, attacks first. Touch the end"
        " of a rival's branch with a face-down tile."
    )


class ThrowDice(Fairy):
    count: int
    text = Nn_(
        "Throw {count} die: one for each thorn, and the base is one. A 4 or more prunes.",
        "Throw {count} dice: one for each thorn, and the base is one. A 4 or more prunes.",
    )


class ThrowYourDice(Fairy):
    text = N_("Throw your dice: one for each thorn, and the base is one. A 4 or more prunes.")


class RuleDay(Fairy):
    text = N_(
        "Start a plant with a base. By day, draw three tiles, give one away, and join yours bud to bud. Keep a bud"
        " open."
    )


class RulePoints(Fairy):
    text = N_("A flower is a point, and so is a branch that ends in three unforked tiles.")


class RuleNight(Fairy):
    text = N_("By night, fewest thorns first, mark a rival's end and roll a die per thorn. The base is one.")


class RuleDice(Fairy):
    text = N_("A 4 or more prunes. Next to a leaf it takes a 5, and a leaf takes a 6.")


class RuleGolden(Fairy):
    text = N_(
        "After round 3, add the golden tiles. Flower and thorn count double. The leaf, and any tile next to it, "
        "takes a 6. Prune one, and it joins your own plant."
    )


class RulePests(Fairy):
    text = N_(
        "Add the pests too: lay one on a rival's bud, and draw again. Rot blocks it. A caterpillar eats its tile "
        "next morning. Anyone may attack a pest."
    )


class RuleEnd(Fairy):
    text = N_("At dawn, 5 points wins, or the most if the pile is out. So do 12 thorns, if nobody has fewer flowers.")
