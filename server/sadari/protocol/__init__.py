"""Wire messages, and the views that are the only way from a room to a viewer. Pure."""
