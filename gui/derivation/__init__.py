"""The viewer that shows how a translation was made."""
