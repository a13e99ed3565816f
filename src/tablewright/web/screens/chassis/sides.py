"""Who is in which competition, as one seat's page shows it."""

from tablewright.games.chassis.state.clock import round_in, round_of
from tablewright.games.chassis.state.contest import Contest, contest_with, running
from tablewright.games.chassis.state.sheet import Sheet, name_of
from tablewright.phrase import Words, _
from tablewright.web.pages.page import Page


def _is_mine(page: Page, contest: Contest) -> bool:
    return not page.viewer.characters.isdisjoint(contest.members)


def contests_elsewhere(page: Page) -> list[Contest]:
    """Those that must not come between a player's own competition and their Roll button."""
    contests = page.state.all(Contest)
    if page.gm or not any(_is_mine(page, each) for each in contests):
        return []
    return [each for each in contests if not _is_mine(page, each)]


def round_shown(page: Page) -> int | None:
    """A player's own round. With several competitions the table has none, and each card shows its own."""
    if page.mine and not page.gm:
        return round_of(page.state, page.mine[0].id)
    rounds = {round_in(page.state, each) for each in running(page.state)} or {round_in(page.state, None)}
    return rounds.pop() if len(rounds) == 1 else None


def standing_of(page: Page, sheet: Sheet) -> Words | None:
    """What an NPC is to the party, where the list of foes and others would not say."""
    if sheet.companion_of:
        return _("{name}'s companion", name=name_of(page.state, sheet.companion_of))
    if not sheet.npc or sheet.fate or sheet.hidden or not running(page.state):
        return None
    if not any(sheet.id in each.members for each in page.state.all(Contest)):
        return _("bystander")
    contest = contest_with(page.state, sheet.id)
    return _("ally") if contest and sheet.id in contest.companions else None
