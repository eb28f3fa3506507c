"""`rules`, which lists the house rules, and sets one by the command that follows it."""

import click

from sixes.cli.declared import verbs_of
from sixes.cli.group import Group
from sixes.cli.session import Session, shared_options
from sixes.table.queries import Rules


@click.pass_context
def _list(context: click.Context, /, **shared: object) -> None:
    if context.invoked_subcommand is None:
        session, asked = context.ensure_object(Session), Rules()
        view = session.table().view()
        session.answer(lambda: asked.lines(view), lambda: asked.facts(view))


rules = Group(
    Rules.words(),
    verbs_of(Rules.words()),
    invoke_without_command=True,
    callback=_list,
    help="List this game's house rules, or set one.",
    params=shared_options(),
)
