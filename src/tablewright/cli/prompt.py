"""The prompt of `tablewright play`."""

from prompt_toolkit import PromptSession

from tablewright.cli.batch import note_repeats, play_script
from tablewright.cli.completion import Completions
from tablewright.cli.do import obey
from tablewright.cli.explain import command_help, command_list
from tablewright.cli.layout import columns, echo, log_line, view_lines
from tablewright.cli.look import list_offers
from tablewright.cli.script import is_blank, line_for
from tablewright.cli.terminal import harmless, note, spoken
from tablewright.phrase import _
from tablewright.refusal import Refusal, Unreadable
from tablewright.table.table import Table
from tablewright.table.view import View

_RECENT = 10

# Words of the prompt itself. A game's command of the same name comes first.
_EXTRAS = {
    "show": _("Show the characters, and what is going on"),
    "log": _("Tell the last entries; give a number for more"),
    "offers": _("List what can be done now"),
    "as": _("Play as a character's player, or with no name, as the GM"),
    "help": _("List the commands, or explain one"),
    "quit": _("Leave. Everything is already saved"),
}


class _Conversation:
    def __init__(self, table: Table, character: str | None) -> None:
        self._table = table
        self._sit(character)

    def _sit(self, character: str | None) -> None:
        view = self._table.view(self._table.seat_as(character))
        # By id, so that a new name unseats nobody. Any of a seat's characters leads to that seat.
        self._character = min(view.viewer.characters) if character else None
        self.label = harmless(view.campaign.name + (f" ({view.seat.name})" if character else "") + "> ")

    def view(self, character: str | None = None) -> View:
        return self._table.view(self._table.seat_as(character or self._character))

    def hear(self, text: str) -> bool:
        """False when it is time to leave. Lines that are pasted together are played as a script."""
        if "\n" in text.strip():
            played = play_script(self._table, lambda: text, self._character)
            echo(line for each in played for line in each.order.printed(each.answer))
            note_repeats(played)
            return True
        if is_blank(text):
            return True
        line = line_for(self._table, text).seated(self._character)
        word, rest = line.shift()
        word = (word or "").lower()
        if word in self._table.game.commands or word not in (*_EXTRAS, "exit"):
            obey(self._table, line)
        elif word in ("quit", "exit"):
            return False
        elif word == "as":
            self._sit(" ".join(rest.loose) or None)
        else:
            self._look(word, " ".join(rest.loose), self.view(line.options.get("--as")))
        return True

    def _look(self, word: str, argument: str, view: View) -> None:
        if word == "show":
            echo(view_lines(view))
        elif word == "offers":
            list_offers(view, [])
        elif word == "log":
            if argument and not (argument.isdecimal() and len(argument) < 10):
                raise Unreadable(_("Give the number of entries, such as: log 20"))
            echo(map(log_line, reversed(self._table.feed(view.seat, int(argument or _RECENT)))))
        elif argument:
            echo(command_help(view.game.command(argument), ""))
        else:
            echo([*command_list(view), "", *columns(_EXTRAS.items())])


def converse(table: Table, character: str | None) -> None:
    conversation = _Conversation(table, character)
    completer = Completions(conversation.view, _EXTRAS, spoken)
    # Completing while typing swallows the Tab of a quick typist.
    session: PromptSession[str] = PromptSession(completer=completer, complete_while_typing=False)
    note(spoken(_("Tab completes. Type help for the commands, or quit to leave.")))
    while True:
        try:
            if not conversation.hear(session.prompt(conversation.label)):
                return
        except EOFError:
            return
        except KeyboardInterrupt:
            continue
        except Refusal as refusal:
            note(spoken(refusal.words))
