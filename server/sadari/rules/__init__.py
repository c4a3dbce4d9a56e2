"""The two games, how input is read, and how a round follows from its seed. Pure: no clock, no randomness."""
