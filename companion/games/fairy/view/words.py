"""What is said in a game of Grow Fairy Kingdoms."""

from companion.games.common.wording import correction, listed, sentences, some
from companion.games.fairy import rules
from companion.games.fairy.rules import events
from companion.games.fairy.rules.events import Event
from companion.games.fairy.rules.plant import Plant, read_tile
from companion.games.fairy.rules.state import LAST_QUIET_ROUND, Attack, Place, Rolled, State


def describe_plant(name: str, plant: Plant) -> str:
    figures = (some(plant.points, "point"), some(plant.thorns, "thorn"), some(len(plant.open_buds), "open bud"))
    return f"{name}: {listed(figures)}."


def name_tile(state: State, spot: Place) -> str:
    tile, owner = state.plants[spot[0]].tiles[spot[1]], state.setup.players[spot[0]]
    if not state.owners_known:
        return f"the {tile.name}"
    return f"the {tile.name} on {owner}'s plant" if tile.is_pest else f"{owner}'s {tile.name}"


def prompt(state: State) -> str:
    night, names = state.night, state.setup.players
    if night is None:
        return _day_prompt(state)
    prizes = [
        f"{'The winner' if player is None else names[player]} joins the {tile.name} to their plant."
        for player, tile in night.prizes
    ]
    if night.tied:
        return f"Who is youngest: {listed((names[player] for player in night.tied), 'or')}?"
    if night.attack:
        return sentences(*prizes, _attack_prompt(state, night.attack))
    return sentences(*prizes) or "Mark the next target, or start the new day."


def _day_prompt(state: State) -> str:
    if state.todays_tiles:
        return "Grow your plants. Mark a target when everyone is ready."
    meals = [tile.name for _, tile in state.eaten if not tile.is_pest]
    eating = (
        f"Take off the caterpillars{', and what they ate: ' + listed(meals) if meals else ''}." if state.eaten else ""
    )
    late = "Shuffle the pests and golden tiles into the pile." if state.round == LAST_QUIET_ROUND + 1 else ""
    short = state.ran_short or state.pile_or_shortfall < 0
    deal = "Deal out what is left: this is the last round." if short else "Draw three tiles, pass one on, and grow."
    return sentences(f"Day {state.round}.", eating, late, deal)


def _attack_prompt(state: State, attack: Attack) -> str:
    dice = some(attack.dice_left, "die", "dice") if attack.dice_left is not None else "the dice"
    if attack.target is None:
        who = "" if attack.player is None else f"{state.setup.players[attack.player]} attacks with {dice}."
        return sentences(who, "Mark a target.")
    if attack.hit:
        return f"Take off {name_tile(state, attack.target)}."
    if attack.begun and attack.dice_left is None:
        return "Roll any dice that are left, or mark the next target."
    needed = "a 6" if attack.needs == 6 else f"{attack.needs} or more"
    return f"Roll {'one die' if state.aims_each_die else dice}: it takes {needed}."


def announce(before: State, event: Event, after: State) -> str:
    outcome = rules.outcome(after)
    what_next = sentences(_skips(before, after), outcome.text if outcome else prompt(after))
    falls = "Night falls." if before.night is None else ""
    match event:
        case events.Grow():
            return sentences(_say_grown(before, event, after), what_next if before.night else "")
        case events.Lift() | events.FixPlant():
            return ""
        case events.Nightfall():
            return sentences(falls, "" if after.night else "There is nothing to attack.", what_next)
        case events.Target():
            spot = event.plant, event.cell
            return sentences(falls, f"The target is {name_tile(after, spot)}.", what_next)
        case events.Roll() if after.last_roll:
            return sentences(_say_rolled(after.last_roll), what_next)
        case events.Prune():
            return sentences("Pruned.", what_next)
        case events.Day(number):
            return f"It is {'night' if after.night else 'day'} {number}."
        case events.FixTile():
            return "That tile is put right."
        case events.Owner(_, player):
            return f"That plant is {after.setup.players[player]}'s."
        case events.Table() if before == rules.start(before.setup):
            return sentences("The plants are ready.", what_next)
    return sentences(correction(event, after.setup), what_next)


def _say_grown(before: State, event: events.Grow, after: State) -> str:
    tile, owner = read_tile(event.kind, event.buds), event.plant
    whose = f"{after.setup.players[owner]}'s plant" if after.owners_known else "A plant"
    points = rules.scores(after)[owner]
    change = f" It has {some(points, 'point')} now." if points != rules.scores(before)[owner] else ""
    if tile.is_pest:
        return f"{whose} has {'rot' if tile.kind == 'rot' else 'a caterpillar'}!{change}"
    return f"{whose} grows a {tile.name}.{change}"


def _say_rolled(rolled: Rolled) -> str:
    result = "That prunes it!" if rolled.prunes else "" if rolled.attack.hit else "Not enough."
    return sentences(f"Rolled {listed(map(str, sorted(rolled.dice)))}.", result)


def _skips(before: State, after: State) -> str:
    already = before.night.skipped if before.night else ()
    skipped = [player for player in (after.night.skipped if after.night else ()) if player not in already]
    return f"There is nothing for {listed(after.setup.players[one] for one in skipped)} to attack." if skipped else ""
