"""The rules of VitalRPG (https://vitalrpg.com/resources/core-rules), a heading to a file."""
