"""How to play Fyra: the rules in short, the guided round and the kit."""

from companion.games.fyra.messages import Fyra
from companion.words.catalogue import N_


class KitAdvice(Fyra):
    text = N_(
        "Print on matt card, and cut down the middle of the dark lines. The jagged tiles show whose colour is whose."
    )


class BeginPile(Fyra):
    text = N_("Lay any two tiles face up in the middle, side by side. They begin the pile.")


class AllFour(Fyra):
    owner: str
    name: str
    text = N_("All four corners! {owner} draws nothing, and so holds one tile less. {name}, go on.")


class LookForFour(Fyra):
    name: str
    text = N_("{name}, look for four corners on the pile that are just like one of your tiles. Then you draw nothing.")


class KeepSmall(Fyra):
    text = N_("Keep the pile small.")


class LessIsBetter(Fyra):
    text = N_("Cover up your own colour: the lowest score wins.")


class FirstTile(Fyra):
    name: str
    text = N_("{name}, lay a tile partly on the pile. Each corner must cover its own colour.")


class TakeThree(Fyra):
    text = N_("Take three tiles each.")


class GoingOut(Fyra):
    name: str
    text = N_(
        "{name} has no tiles left, and is out. Their score is the corners of their colour that show now. The last "
        "player pays 4 for each tile held."
    )


class DrawOne(Fyra):
    name: str
    text = N_("{name}, draw one tile: you do whenever you cover one, two or three corners.")


class LayAnyWay(Fyra):
    name: str
    text = N_("{name}, lay a tile. You may turn it any way.")


class LayBeside(Fyra):
    name: str
    text = N_("{name}, if no tile of yours fits anywhere, lay one against the edge of the pile, and draw two.")


class RuleStart(Fyra):
    text = N_(
        "Put two tiles side by side in the middle. Everyone takes a colour and three tiles. You want as little "
        "of your own colour showing as you can."
    )


class RuleLay(Fyra):
    text = N_("On your turn, lay a tile so that each corner that lands on the pile covers its own colour.")


class RuleDraw(Fyra):
    text = N_("Cover four corners and you draw nothing. Cover one, two or three and you draw one tile.")


class RuleBeside(Fyra):
    text = N_("If none of your tiles fits, lay one against the edge of the pile and draw two.")


class RuleOut(Fyra):
    text = N_("With no tiles left you are out, and your score is how much of your colour shows.")


class RuleEnd(Fyra):
    text = N_(
        "When only one player is left, or the box is empty, each tile still held costs 4 more. The lowest score wins."
    )


class RuleSolo(Fyra):
    text = N_("On your own? Try to finish with the smallest pile you can.")
