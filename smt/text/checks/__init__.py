"""Checks a translation against its source, and says in plain words what the user should doubt."""

from smt.text.checks.checker import Checker

__all__ = ["Checker"]
