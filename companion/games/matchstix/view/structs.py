"""What Matchstix's page is given. A field that may be unset is left out where it has no meaning."""

from msgspec import UNSET, Struct, UnsetType, field

from companion.games.engine import Json
from companion.games.interface.views import Button, Look, View
from companion.games.matchstix.rules.events import Ends
from companion.words.message import Message

Sticks = tuple[Ends, ...]


class ActionView(Struct):
    kind: str
    lift: Ends | None
    lay: Ends | None
    words: Message | UnsetType = UNSET
    event: Json | UnsetType = UNSET
    paid: bool | UnsetType = UNSET


class CardView(Struct):
    sticks: Sticks
    points: int | None
    matches: bool
    mirrored: bool
    distance: int | None
    why: Message  # it doesn't match
    extra: Sticks  # the sticks that differ, on the layout's grid, like `missing`
    missing: Sticks
    next: ActionView | UnsetType | None = UNSET  # the first on a shortest way to it
    score_buttons: list[Button] | UnsetType = UNSET
    event: Json | UnsetType = UNSET  # claims it
    player: int | UnsetType = UNSET  # who has claimed it


class ScoredCard(Struct):
    player: int
    sticks: Sticks
    points: int | None


class UnpricedCard(Struct):
    sticks: Sticks


class SticksTable(Struct):
    sticks: Sticks
    spare: int
    cards: list[CardView]


class MatchstixView(View, kw_only=True):
    table: SticksTable
    hand: list[CardView]
    cards: list[CardView]  # those that lie open in a solo game
    actions: list[ActionView]
    action_counts: dict[str, int]
    actions_left: int | None
    turns_left: int | None
    last_action: ActionView | None
    last_claim: CardView | None
    unpriced: UnpricedCard | None = field(name="asking")  # its points are being asked
    scored: list[ScoredCard]
    free_actions: list[str] | None
    turned: int  # the words go by a drawing that is turned so


class MatchstixLook(Look, kw_only=True):
    table: SticksTable
    hand: list[CardView]
    cards: list[CardView]
    actions: list[ActionView]
    action_counts: dict[str, int]
