"""From a corpus to a pack, a module to a stage. Needs the `train` extra."""
