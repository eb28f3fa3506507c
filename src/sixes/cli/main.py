"""The root of the command line. Each command is loaded only when it is called."""

import io
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module

import click

from sixes import __version__
from sixes.cli import output
from sixes.cli.group import Group
from sixes.cli.session import Session, shared_options
from sixes.cli.words import rejoined
from sixes.games import GAMES, TITLES
from sixes.refusal import Refusal
from sixes.text import listed

_HELP = f"Sixes runs {listed(TITLES.values())}. To try it: sixes sample, then: sixes play"
REFUSED = 2
INTERRUPTED = 130
_SHARED = click.Command(
    "sixes",
    params=shared_options(),
    add_help_option=False,
    context_settings={"ignore_unknown_options": True, "allow_extra_args": True},
)


def _system(context: click.Context) -> str | None:
    """Loading both games' rules would slow every command. Help opens no store, and shows both."""
    session = context.ensure_object(Session)
    if session.wants_help and not session.kept:
        return None
    game = session.find_chosen()
    return game.system if game else None


class Root(Group):
    def __init__(self, sections: Mapping[str, Mapping[str, str]]) -> None:
        """`sections` gives the module of each command, under the headings of the help."""
        settings = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
        super().__init__("sixes", help=_HELP, params=shared_options(), context_settings=settings)
        click.version_option(__version__, message="Sixes %(version)s")(self)
        self._sections = sections
        self._modules = {
            name: module for named in sections.values() for name, module in named.items()
        }

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self._modules:
            found = vars(import_module(self._modules[cmd_name])).values()
            return next(c for c in found if isinstance(c, click.Command) and c.name == cmd_name)
        from sixes.cli.declared import declared

        return declared(cmd_name, _system(ctx)) or declared(cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        from sixes.table.declarations import declarations

        return list(dict.fromkeys([*self._modules, *(w.split()[0] for w in declarations())]))

    def suggestions(self, ctx: click.Context) -> list[str]:
        from sixes.table.declarations import declarations

        return [*self.list_commands(ctx), *declarations()]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from sixes.cli.declared import help_sections

        sections = {
            heading: [
                (c.name or "", c.get_short_help_str(99))
                for n in names
                if (c := self.get_command(ctx, n))
            ]
            for heading, names in self._sections.items()
        }
        for heading, rows in (sections | help_sections(_system(ctx))).items():
            with formatter.section(heading):
                formatter.write_dl(rows)

    def call(self, words: Sequence[str], session: Session) -> str | None:
        """Run one command line, and return the refusal if there is one."""
        words = rejoined(words) or ["--help"]
        try:
            # The game decides which options a command has, so its name must be read first.
            _SHARED.make_context("sixes", list(words), obj=session)
            session.wants_help = not {"-h", "--help"}.isdisjoint(words)
            with self.make_context("sixes", words, obj=session) as context:
                self.invoke(context)
        except click.exceptions.Exit:
            pass
        except click.exceptions.NoArgsIsHelpError as error:
            return error.format_message()
        except click.UsageError as error:
            return _explained(error, session)
        except Refusal as refusal:
            return output.worded(refusal)
        return None

    def run(self) -> None:
        for stream, encoding in (
            (sys.stdin, "utf-8-sig"),
            (sys.stdout, "utf-8"),
            (sys.stderr, "utf-8"),
        ):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding=encoding, errors="replace")
        sys.stdin = sys.stdin or io.StringIO()
        session = Session()
        try:
            refusal = self.call(sys.argv[1:], session)
        except (KeyboardInterrupt, click.Abort):
            output.complain("\nStopped.")
            sys.exit(INTERRUPTED)
        except BrokenPipeError:
            # Whoever was reading, such as `head`, has what they wanted.
            sys.stdout = None
            return
        except OSError as error:
            sys.stdout = None
            sys.exit(f"The command ran, but its output was lost: {error.strerror}.")
        finally:
            session.close()
        if refusal is not None:
            output.complain(refusal)
            sys.exit(REFUSED)


def _explained(error: click.UsageError, session: Session) -> str:
    message, context = error.format_message(), error.ctx
    if isinstance(error, click.NoSuchOption) and context and (game := session.opened):
        ours = GAMES[game.system].system.mistaken_options.get(error.option_name.lstrip("-"))
        if any(f"--{ours}" in parameter.opts for parameter in context.command.params):
            message = f"{error.option_name} belongs to the other game. Here it is --{ours}."
    return f"{message} See: {context.command_path if context else 'sixes'} --help"
