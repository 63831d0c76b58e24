"""Names of people, places, streets and firms."""
