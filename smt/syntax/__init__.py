"""The source parser, and the annotation of spans by its trees."""
