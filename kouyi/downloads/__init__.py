"""Speech models: which there are, and getting, adding and removing them. The only code that uses the network."""
