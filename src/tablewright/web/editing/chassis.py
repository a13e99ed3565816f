"""Chassis's commands declare their own editors."""

from tablewright.kernel.editor import Editor

EDITORS: dict[str, Editor] = {}
ADDERS = ()
