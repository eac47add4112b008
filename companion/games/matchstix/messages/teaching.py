"""How to play Matchstix: the rules in short, the guided round and the kit."""

from companion.games.matchstix.messages import Matchstix
from companion.words.catalogue import N_, Nn_


class KitAdvice(Matchstix):
    text = N_("Print on matt card. The six red strips are the sticks: glue them to cardboard, and they will lie still.")


class TryPivot(Matchstix):
    text = N_("Pivot one: swing a stick a quarter turn round one of its ends.")


class TryAdd(Matchstix):
    text = N_("Add the spare stick where it touches the shape. The sticks must stay square, and in one piece.")


class TryMove(Matchstix):
    text = N_("Move a stick to anywhere that it touches the rest. You may never just undo the last action.")


class TryRemove(Matchstix):
    text = N_("Remove a stick, and put it at the side.")


class DrawBack(Matchstix):
    text = N_("That card scores! Draw back up to four. A new card counts only after the next action.")


class PileEmpty(Matchstix):
    text = N_("The pile is empty, so everyone else has one more turn. Then most points wins.")


class DealSolo(Matchstix):
    text = N_("Lay four cards face up.")


class Deal(Matchstix):
    text = N_("Take four secret cards each. A turn is two actions.")


class SoloCosts(Matchstix):
    text = N_("Two kinds of action are free, and the others cost a card.")


class AnyTurn(Matchstix):
    text = N_("You may, on anyone's turn.")


class LayLine(Matchstix):
    count: int
    text = Nn_(
        "Lay {count} stick in a line, with the rest at the side.",
        "Lay {count} sticks in a line, with the rest at the side.",
    )


class TryAction(Matchstix):
    name: str
    text = N_("{name}, try an action.")


class HeadForCards(Matchstix):
    text = N_("Now head for your cards. When the whole shape looks like one, lay it down.")


class RuleStart(Matchstix):
    text = N_("Lay five sticks in a line and keep the sixth at the side. Everyone holds four secret cards.")


class RuleTurn(Matchstix):
    text = N_("On your turn make two actions: add a stick, remove one, pivot one round its end, or move one anywhere.")


class RuleShape(Matchstix):
    text = N_("The sticks stay square and in one piece, and you may not simply undo the last action.")


class RuleScore(Matchstix):
    text = N_(
        "Whenever the whole shape looks like one of your cards, on anyone's turn, lay that card down and score it."
    )


class RuleDraw(Matchstix):
    text = N_(
        "Draw back up to four cards: at once, or at the end of the turn if it is yours. A new card counts only "
        "after the next action."
    )


class RuleEnd(Matchstix):
    text = N_("After the last card is drawn, everyone else has one more turn. Most points wins.")


class RuleSolo(Matchstix):
    text = N_(
        "On your own? Start with four sticks and four open cards. Two kinds of action are free; the others cost a "
        "card. Your result is the cards scored less the cards paid. The ranks' names are our own."
    )
