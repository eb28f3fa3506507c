"""Van Gogh (https://woodenpencilsketches.blogspot.com): its dice, rules, odds and screens."""
