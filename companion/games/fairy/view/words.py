"""What is said in a game of Grow Fairy Kingdoms."""

from companion.games.common import messages as shared
from companion.games.common.results import announce_correction
from companion.games.fairy import rules
from companion.games.fairy.messages import narration
from companion.games.fairy.rules import events
from companion.games.fairy.rules.events import Event
from companion.games.fairy.rules.plant import Plant, read_tile
from companion.games.fairy.rules.state import LAST_QUIET_ROUND, Attack, Place, Rolled, State
from companion.words.message import NOTHING, Message, sentences


def plant_figures(plant: Plant) -> tuple[Message, ...]:
    return shared.Points(plant.points), narration.Thorns(plant.thorns), narration.OpenBuds(len(plant.open_buds))


def name_tile(state: State, spot: Place, speaker: int | None = None) -> Message:
    """The `speaker` is a robot, which calls its plant its own."""
    tile, owner = state.plants[spot[0]].tiles[spot[1]], state.setup.players[spot[0]]
    if not state.owners_known:
        return narration.TheTile(tile.name)
    if spot[0] == speaker:
        return narration.PestOnMyPlant(tile.name) if tile.is_pest else narration.MyTile(tile.name)
    return narration.PestOnPlant(tile.name, owner) if tile.is_pest else narration.OwnersTile(owner, tile.name)


def prompt(state: State) -> Message:
    night, names = state.night, state.setup.players
    prizes = [
        narration.WinnerJoinsPrize(tile.name) if player is None else narration.JoinsPrize(names[player], tile.name)
        for player, tile in state.prizes
    ]
    if night is None:
        return sentences(*prizes, _day_prompt(state))
    if night.tied:
        return narration.WhoIsYoungest(tuple(names[player] for player in night.tied))
    if night.attack:
        return sentences(*prizes, _attack_prompt(state, night.attack))
    return sentences(*prizes, None if night.prizes else narration.NextTargetOrDawn())


def _day_prompt(state: State) -> Message:
    if state.todays_tiles:
        return narration.GrowPlants()
    meals = tuple(tile.name for _, tile in state.eaten if not tile.is_pest)
    eating = narration.TakeOffMeals(meals) if meals else narration.TakeOffCaterpillars()
    late = narration.ShuffleIn() if state.round == LAST_QUIET_ROUND + 1 else NOTHING
    short = state.ran_short or state.pile_or_shortfall < 0
    deal = narration.LastDeal() if short else narration.Deal()
    return sentences(narration.DayNumber(state.round), eating if state.eaten else None, late, deal)


def _attack_prompt(state: State, attack: Attack) -> Message:
    if attack.target is None:
        return sentences(_attacker(state, attack), narration.MarkTarget())
    if attack.hit:
        return narration.TakeOff(name_tile(state, attack.target))
    if attack.begun and attack.dice_left is None:
        return narration.RollTheRest()
    needed = narration.ASix() if attack.needs == 6 else narration.OrMore(attack.needs)
    if state.aims_each_die:
        return narration.RollOneDie(needed)
    return narration.RollTheDice(needed) if attack.dice_left is None else narration.RollDice(attack.dice_left, needed)


def _attacker(state: State, attack: Attack) -> Message:
    if attack.player is None:
        return NOTHING
    name = state.setup.players[attack.player]
    return (
        narration.AttacksWithTheDice(name)
        if attack.dice_left is None
        else narration.AttacksWith(name, attack.dice_left)
    )


def announce(before: State, event: Event, after: State) -> Message:
    outcome = rules.outcome(after)
    what_next = sentences(_skips(before, after), outcome.message if outcome else prompt(after))
    falls = narration.NightFalls() if before.night is None else NOTHING
    match event:
        case events.Grow():
            return sentences(_say_grown(before, event, after), what_next if before.night else NOTHING)
        case events.Lift() | events.FixPlant():
            return NOTHING
        case events.Nightfall():
            return sentences(falls, NOTHING if after.night else narration.NothingToAttack(), what_next)
        case events.Target():
            spot = event.plant, event.cell
            return sentences(falls, narration.TargetIs(name_tile(after, spot)), what_next)
        case events.Roll() if after.last_roll:
            return sentences(_say_rolled(after.last_roll), what_next)
        case events.Prune():
            return sentences(narration.Pruned(), what_next)
        case events.Day(number):
            return narration.ItIsNight(number) if after.night else narration.ItIsDay(number)
        case events.FixTile():
            return narration.TilePutRight()
        case events.Owner(_, player):
            return narration.PlantOwner(after.setup.players[player])
        case events.Table() if before == rules.start(before.setup):
            return sentences(narration.PlantsReady(), what_next)
    return sentences(announce_correction(event, after.setup), what_next)


def _say_grown(before: State, event: events.Grow, after: State) -> Message:
    tile, owner = read_tile(event.kind, event.buds), event.plant
    name, points = after.setup.players[owner] if after.owners_known else None, rules.scores(after)[owner]
    change = narration.PointsNow(points) if points != rules.scores(before)[owner] else None
    if tile.kind == "rot":
        return sentences(narration.HasRot(name) if name else narration.APlantHasRot(), change)
    if tile.kind == "caterpillar":
        return sentences(narration.HasCaterpillar(name) if name else narration.APlantHasCaterpillar(), change)
    return sentences(narration.Grows(name, tile.name) if name else narration.APlantGrows(tile.name), change)


def _say_rolled(rolled: Rolled) -> Message:
    result = narration.Prunes() if rolled.prunes else NOTHING if rolled.attack.hit else narration.NotEnough()
    return sentences(narration.Rolled(tuple(sorted(rolled.dice))), result)


def _skips(before: State, after: State) -> Message:
    already = before.night.skipped if before.night else ()
    skipped = [player for player in (after.night.skipped if after.night else ()) if player not in already]
    return narration.NothingFor(tuple(after.setup.players[one] for one in skipped)) if skipped else NOTHING
