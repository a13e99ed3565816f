"""The Odds lab in a browser, and the roll picker that other forms embed."""

from tablewright.web.lab.routes import router

__all__ = ["router"]
