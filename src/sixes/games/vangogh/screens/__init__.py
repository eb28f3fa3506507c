"""What the web table shows of this game."""

from sixes.games.vangogh.rules.character import Character
from sixes.games.vangogh.rules.game import Game
from sixes.games.vangogh.screens import asking, builder, challenges, deeds, recipes, sheet, turn
from sixes.games.vangogh.screens.next_step import next_step
from sixes.games.vangogh.screens.running import gauge, running
from sixes.games.vangogh.screens.stakes import HELP, pool_of
from sixes.screens.game import Screens
from sixes.screens.taps import do

SCREENS: Screens[Game, Character] = Screens(
    help=HELP,
    tell=deeds.tell,
    gauge=gauge,
    running=running,
    asking=asking.asking,
    choice=turn.choice,
    next_step=next_step,
    fight=lambda scene: do("encounter start", name=scene, fight=True),
    fight_here=do("combat start"),
    sheet=sheet.sheet,
    uses=lambda character, possession: None,
    for_several=sheet.for_several,
    recipes=recipes.RECIPES,
    pool=pool_of,
    panes={"build": builder.build, "npc": builder.npc, "challenge": challenges.pane},
    stat_line=builder.stat_line,
)
