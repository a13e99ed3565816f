"""The commands of the stage, as this game has them."""

from tablewright.games.chassis.scenes.staging import STAGING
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
    _("The game and the table"),
    "Guard",
    _("Starting a scene ends the last one, with its competitions, its level and what lasts for a scene."),
    _("Each circumstance on a scene's card is a standing modifier that lasts for that scene."),
)
