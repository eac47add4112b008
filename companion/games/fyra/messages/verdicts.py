"""What one picture or position of Fyra comes to."""

from companion.games.fyra.messages import Fyra
from companion.words.catalogue import N_, Nn_
from companion.words.message import Message


class Matches(Fyra):
    count: int
    text = Nn_("{count} match", "{count} matches")


class Places(Fyra):
    count: int
    text = Nn_("{count} place", "{count} places")


class MatchesFound(Fyra):
    found: Message
    fours: int
    beside: Message
    text = N_("{found}, {fours} over four corners; {beside} beside the pile.")


class Leads(Fyra):
    colours: tuple[Message, ...]
    text = N_("{colours:capital} leads")


class ShareLead(Fyra):
    colours: tuple[Message, ...]
    text = N_("{colours:capital} lead")


class FewestIsBest(Fyra):
    text = N_("Fewest is best.")
