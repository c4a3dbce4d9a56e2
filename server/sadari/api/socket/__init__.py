"""A room's socket on any ASGI server: the route, then a `Connection`, and after `hello` a `Session`."""
