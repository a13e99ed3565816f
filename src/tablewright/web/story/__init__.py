"""The story in the browser: countdown clocks, "Previously…" and a player's own file."""
