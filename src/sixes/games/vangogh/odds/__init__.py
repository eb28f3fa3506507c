"""Van Gogh's odds."""

QUESTIONS = {
    "roll": "rolls",
    "wager": "rolls",
    "detailed": "rolls",
    "building": "scenes",
    "maintenance": "scenes",
    "opposed": "scenes",
    "plan_tn": "rolls",
    "plan_goal": "planner",
}
