"""Tables to look at: each kind of scene, with a few characters or a crowd."""

LONG = "Sir Aldous Wintergreen-Fitzwilliam the Younger"
SCENES = {
    "vital": {
        "at rest": [],
        "request": ["request party agility,luck,vigor --tn 4 --why 'Cross the rotten floor'"],
        "combat": [
            "cancel",
            "stage Sexton --show masked",
            "condition Jo poisoned --modifier -1",
            "combat start --together",
            "initiative set everyone 1",
            "initiative set Jo 6",
            "say hush --secret",
        ],
        "blow": ["attack Jo Sexton --dice '6+3,2,1,4 / 1,1 / 6+1'"],
        "chase": ["scene end", "chase start Sexton party", "chase roll"],
        "handout": ["scene end", "adventure go vestry", "adventure do 3"],
    },
    "vangogh": {
        "at rest": [],
        "fight": [
            "advantage set Ysolde 2",
            "drama give party",
            "talent Ysolde Duelist 1",
            "combat start",
        ],
        "request": ["request party might,finesse --difficulty 2"],
        "challenges": [
            "cancel",
            "scene end",
            "maintenance Leak --start 5 --max 10 --team Bram=athletics",
            "opposed War Ysolde=fighting Raiders=2D Navy=2D",
            "interval",
        ],
        "interval": ["answer --all"],
    },
}
_FIGURES = {
    "vital": (
        "VCs 2d6, Attack 3d6, Damage 1d6, Defense 1d6, Health 3",
        "--hearts v,v,l --attack v,t --defense a,s",
    ),
    "vangogh": ("Fighting 3D, Might 2D, Defense 2, Toughness 2", "--skills 'Fighting 2'"),
}
_KINDS = "Rat Bat Hound Wight Crab Gull Imp Ogre Wolf Toad Moth Eel Asp Boar Crow Hag Newt Owl"


def crowd(system):
    """Up to 6 PCs and 30 NPCs, some with long names."""
    npc, pc = _FIGURES[system]
    return [
        *(f"build '{name}' {pc}" for name in (LONG, "שרה", "Wenna of the Long Candle")),
        f"add 'Skeleton: {npc}' --count 8 --stage open",
        *(f"add '{name}: {npc}' --stage open" for name in (f"Ghost of {LONG}", *_KINDS.split())),
    ]
