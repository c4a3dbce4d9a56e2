"""What `sadari serve` puts under the app: uvicorn's settings, and the HTTP and websocket protocols."""
