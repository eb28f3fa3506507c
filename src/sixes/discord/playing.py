"""A game's commands and buttons, as replies. All of this reads the store."""

from collections.abc import Mapping

from sixes.adventure.page import page
from sixes.dice import SYSTEM, TypedDice
from sixes.discord import buttons, text
from sixes.discord.buttons import PREFIX
from sixes.discord.offers import asked_elsewhere
from sixes.discord.replies import NOTHING, Interaction, Reply, said
from sixes.discord.seats import TAKE_A_SEAT, Sitting, Tables, holder_of
from sixes.engine.command import Command, Rolling
from sixes.engine.seat import SCREEN
from sixes.refusal import DiceWanted, Illegal
from sixes.screens.choices import own_characters
from sixes.store.knocks import Knock
from sixes.story import Line
from sixes.table.declarations import declaration
from sixes.table.table import Outcome, Table
from sixes.text import quoted

_SEATING = ("seat claim", "add", "build", "say")
_RECENT, _LOOKED_BACK = 5, 1_000


def own_moves(sitting: Sitting, *lines: Line) -> Reply:
    view = sitting.view()
    told = [*lines, *view.whose_move()] or [("What will you do?",)]
    return Reply(text.messages(told), buttons.for_seat(sitting.table, view))


def _told(sitting: Sitting, outcome: Outcome, mirrored: bool, in_private: bool = False) -> Reply:
    """What the channel is about to show or offer is not said twice."""
    table, seat = sitting
    lines = table.tell(outcome.entry, seat)
    if outcome.repeated:
        lines.insert(0, ("That was done already:",))
    elif mirrored and lines == table.tell(outcome.entry, SCREEN.id):
        if not (in_private or asked_elsewhere(table, sitting.view())):
            return NOTHING
        lines = []
    return own_moves(sitting, *lines)._replace(in_place=in_private)


def _with_who(
    sitting: Sitting, kind: type[Command], values: Mapping[str, object]
) -> dict[str, object]:
    """A player who names nobody means their own character."""
    given = {name: value for name, value in values.items() if name != "odds"}
    if "who" in given or not defaults_to_ones_own(kind):
        return given
    view = sitting.view()
    own = own_characters(view)
    running = sitting.table.folder.screens.running(view.game)
    # Of several, only the one whose turn it is goes without saying.
    meant = [one for one in own if running and one.id == running.current] or own
    return given | {"who": meant[0].name} if len(meant) == 1 else given


def defaults_to_ones_own(kind: type[Command]) -> bool:
    who = kind.fields().get("who")
    return bool(who and who.required and kind.for_players and kind.words() != "seat claim")


def give(
    tables: Tables,
    interaction: Interaction,
    words: str,
    values: Mapping[str, object],
    mirrored: bool,
) -> Reply:
    sitting = table, seat = tables.sitting(interaction)
    kind = declaration(table.system, words)
    if foreign := [name for name in values if name not in ("odds", *kind.fields())]:
        raise Illegal(
            f"This is a {table.system.title} game, which has no {quoted(foreign[0])}. Leave it out."
        )
    if words not in _SEATING:
        sitting.check_seated()
    command: Command = kind.read(_with_who(sitting, kind, values))
    if values.get("odds"):
        return Reply(text.pictures(table.folder.offers.preview(sitting.view(), command).tell()))
    if seat != SCREEN.id:
        return _told(sitting, table.act(command, seat, request=str(interaction.id)), mirrored)
    return _sit_and_act(tables, interaction, table, command, mirrored)


def _sit_and_act(
    tables: Tables, interaction: Interaction, table: Table, command: Command, mirrored: bool
) -> Reply:
    # A refused first command must not leave a seat behind, so it gets a table that can be dropped.
    with table.store.writing(table.game.id):
        trial = Table(table.store, table.game)
        if (new_seat := tables.sit(trial, interaction)) is None:
            code = Knock(holder_of(interaction)).code
            return said(f"The GM must let you in first. Ask them to type: /game admit code:{code}")
        outcome = trial.act(command, new_seat, request=str(interaction.id))
    return _told(Sitting(trial, new_seat), outcome, mirrored)


def _lately_in_private(sitting: Sitting) -> list[Line]:
    table, seat = sitting
    entries = table.history.entries(max(0, table.state.number - _LOOKED_BACK), table.state.number)
    told = ((table.tell(entry, seat), table.tell(entry, SCREEN.id)) for entry in entries)
    private = [own for own, public in told if own != public]
    return [line for lines in private[-_RECENT:] for line in lines]


def _pressed_at(tables: Tables, interaction: Interaction, game: str) -> Sitting:
    """In a direct message, only the button says which game it is."""
    if interaction.guild_id is None and game.isdecimal() and (table := tables.of_game(int(game))):
        sitting = tables.sitting_at(table, interaction)
        sitting.check_seated()
        return sitting
    sitting = tables.sitting(interaction)
    if game != str(sitting.table.game.id):
        raise Illegal("That button belongs to a game that has left this channel.")
    return sitting


def press(
    tables: Tables,
    interaction: Interaction,
    custom_id: str,
    faces: str | None,
    mirrored: bool,
) -> Reply:
    """`faces` is what was typed in answer to a request for real dice."""
    game, _, mark = custom_id.removeprefix(PREFIX).partition(":")
    sitting = table, seat = _pressed_at(tables, interaction, game)
    if custom_id == buttons.in_private(table.game.id).custom_id:
        sitting.check_seated()
        return own_moves(sitting, *_lately_in_private(sitting))
    if custom_id == buttons.notes(table.game.id).custom_id:
        book, played = sitting.as_gm().book(), table.state.game
        return own_moves(sitting, *page(book, played, book.scene(played)))
    in_private = bool(interaction.message and interaction.message.flags.ephemeral)
    if custom_id == buttons.mine(table.game.id).custom_id:
        return own_moves(sitting, *([(TAKE_A_SEAT,)] if seat == SCREEN.id else []))._replace(
            in_place=in_private
        )
    number, view = table.state.number, sitting.view()
    offer = buttons.offered(table, view, mark)
    command = table.commands[offer.command].read(offer.values)
    if seat == SCREEN.id:
        return _sit_and_act(tables, interaction, table, command, mirrored)
    real = view.seat.rolls == "real" and isinstance(command, Rolling) and faces != ""
    # Two presses that saw the same state are one press.
    request = f"{number}:{mark}"
    try:
        outcome = table.act(
            command,
            seat,
            request=request,
            dice=TypedDice(faces or "", insist=True) if real else SYSTEM,
        )
    except DiceWanted as wanted:
        return said(str(wanted))._replace(dice=(custom_id, wanted))
    return _told(sitting, outcome, mirrored, in_private)
