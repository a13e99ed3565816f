"""The command line. Each command's module is imported only when it runs, so that `roll` starts fast."""

import sys
from typing import Any

import click

from tablewright.cli.terminal import note
from tablewright.refusal import Refusal

# Each command is the function of that name (with a trailing underscore for a keyword) in this module.
_MODULES = {
    "serve": "serve",
    "roll": "roll",
    "odds": "odds",
    "compare": "compare",
    "rules": "rules",
    "new": "campaigns",
    "tables": "campaigns",
    "do": "do",
    "play": "play",
    "show": "look",
    "log": "look",
    "export": "archives",
    "import": "archives",
    "backup": "backups",
    "restore": "backups",
    "delete": "campaigns",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = vars(__import__(f"tablewright.cli.{_MODULES[cmd_name]}", fromlist=["*"]))
        command: click.Command = module.get(cmd_name) or module[f"{cmd_name}_"]
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            note(str(refusal))
            sys.exit(2)


@click.group(cls=_Commands)
@click.version_option(package_name="tablewright")
def main() -> None:
    """A live table for Chassis Micro and Survival, and an exact dice calculator."""
