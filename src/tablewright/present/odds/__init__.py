"""The Odds lab's charts and tables, shared by the terminal and the web page."""
