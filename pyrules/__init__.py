"""A rules referee for tabletop role-playing games: verdicts, explanations and exact odds."""

from pyrules.core.errors import InputError

__all__ = ["InputError"]
