"""The Odds lab in a browser, and the roll picker that other forms embed."""
