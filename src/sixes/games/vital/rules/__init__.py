"""The rules, with a file for each heading of the rulebook."""
