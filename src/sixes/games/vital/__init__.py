"""VitalRPG (https://vitalrpg.com/resources/core-rules): its dice, rules, odds and screens."""
