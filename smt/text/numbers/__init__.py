"""Numbers, money, measures, times and dates, read by rule from normalised text."""

from smt.text.numbers.find import find_quantities

__all__ = ["find_quantities"]
