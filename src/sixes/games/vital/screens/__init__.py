"""What the web table shows of this game."""

from sixes.games.vital.rules.character import Character
from sixes.games.vital.rules.game import Game
from sixes.games.vital.screens import asking, builder, deeds, recipes, running, sheet, turn
from sixes.games.vital.screens.next_step import next_step
from sixes.games.vital.screens.wording import HELP, pool_of
from sixes.screens.game import Screens
from sixes.screens.taps import do

SCREENS: Screens[Game, Character] = Screens(
    help=HELP,
    tell=deeds.tell,
    gauge=running.gauge,
    running=running.running,
    asking=asking.asking,
    choice=turn.choice,
    next_step=next_step,
    fight=lambda scene: do("encounter start", name=scene),
    fight_here=do("combat start", together=True),
    sheet=sheet.sheet,
    uses=sheet.uses,
    for_several=sheet.for_several,
    recipes=recipes.RECIPES,
    pool=pool_of,
    panes={"build": builder.build, "npc": builder.npc},
    stat_line=builder.stat_line,
)
