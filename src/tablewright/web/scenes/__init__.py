"""Scenes and prepared people in the browser: the stage, and the forms on their cards."""
