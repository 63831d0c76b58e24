"""What Kouyi keeps for the user: history, glossary and corrections, each in an SQLite file of its own."""
