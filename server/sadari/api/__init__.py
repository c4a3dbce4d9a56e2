"""The Starlette app: routes, the websocket, exports and pages."""
