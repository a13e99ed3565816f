"""The web front end: server-rendered pages, commands by POST, and a socket that only says "changed"."""
