"""A room as a pure function: commands are decided into events, and events evolve the state."""
