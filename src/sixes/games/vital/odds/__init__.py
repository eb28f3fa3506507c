"""VitalRPG's odds."""

QUESTIONS = {
    "roll": "rolls",
    "table": "rolls",
    "fight": "scenes",
    "chase": "scenes",
    "race": "scenes",
    "plan_foes": "planner",
    "plan_tn": "rolls",
}
