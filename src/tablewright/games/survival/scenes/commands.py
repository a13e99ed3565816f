"""The commands of the stage, as this game has them."""

from tablewright.games.survival.scenes.staging import STAGING
from tablewright.kernel.stage import bringing_on, scenes
from tablewright.phrase import _


class StartScene(scenes.StartingScene):
    word = "start-scene"
    staging = STAGING


class EndScene(scenes.EndingScene):
    word = "end-scene"
    staging = STAGING


class BringOn(bringing_on.BringingOn):
    word = "bring-on"
    staging = STAGING


class SendOff(bringing_on.SendingOff):
    word = "send-off"
    staging = STAGING


TERMS = scenes.terms(
    _("Characters and the table"),
    "Raider",
    _(
        "A scene on the stage is not the screen's scene, which is a day. Starting one moves the clock only"
        " if a fight is under way, which then ends as an encounter does, and takes its hour."
    ),
)
