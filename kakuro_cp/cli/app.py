"""The command table, and where a command's errors become exit statuses."""

import functools
import io
import os
import re
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import kakuro_cp
from kakuro_cp import dfs
from kakuro_cp.cli import status
from kakuro_cp.cli.console import error_message, show, tell
from kakuro_cp.errors import KakuroError
from kakuro_cp.wording.escaping import printable, shell_word

# The commands, by their section in the help. Each is a module in `commands`.
SECTIONS = {
    "Main commands": ("solve", "compare", "export"),
    "Questions about a puzzle": ("check", "count", "verify", "propagate"),
    "Playing and setting": ("hint", "combos", "grade", "generate", "tighten"),
    "Files and pictures": ("convert", "render"),
}
COMMANDS = tuple(name for names in SECTIONS.values() for name in names)


class _CommandsInSections(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Suggest `solve` for a file or a link that stands in the place of the command."""
        first = args[0]
        if first not in COMMANDS and (os.path.exists(first) or re.search(r"[./\\]", first)):
            command = printable(f"kakuro-cp solve {shell_word(first)}")
            ctx.fail(f"a command must come first. To solve this puzzle, run: {command}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """List the commands by section, and wrap the summaries that typer would cut off."""
        for title, names in SECTIONS.items():
            rows = [(name, self.commands[name].help) for name in names if name in self.commands]
            with formatter.section(title):
                formatter.write_dl(rows)


def build_app(arguments: Sequence[str]) -> typer.Typer:
    """Make the typer app. If the arguments name a command, only that one is imported, for speed."""
    app = typer.Typer(
        cls=_CommandsInSections,
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        epilog="Exit status: 0 yes, 1 no, 2 bad input or usage, 3 no verdict within the limit, "
        "4 the engines disagree, 130 interrupted.",
    )
    app.callback()(_root)
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        module = import_module(f"kakuro_cp.cli.commands.{name}")
        app.command(epilog=getattr(module, "EPILOG", None))(_guarded(getattr(module, name)))
    return app


def _show_version(asked: bool) -> None:
    if asked:
        core = "compiled" if dfs.COMPILED else "interpreted"
        show(f"kakuro-cp {kakuro_cp.__version__} (DFS {core})\n")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Solve, check, explain and generate Kakuro.

    \b
    To solve a file:       kakuro-cp solve puzzle.txt
    To see how to type it: kakuro-cp solve --help

    There are two engines. CP-SAT is Google's general constraint solver, and the default. The DFS is
    our own depth-first search, which is faster.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _guarded(command: Callable[..., int]) -> Callable[..., None]:
    @functools.wraps(command)
    def guarded(**arguments: object) -> None:
        try:
            code = command(**arguments)
        except KakuroError as error:
            tell(error_message(error))
            code = status.of_error(error)
        except status.OutputError:
            raise
        except OSError as error:
            tell(f"error: {error if error.filename else error.strerror or error}")
            code = status.BAD_INPUT
        except KeyboardInterrupt:
            code = status.INTERRUPTED
        raise typer.Exit(code)

    return guarded
