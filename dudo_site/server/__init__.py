"""The web server, the workers and beat, as `serve`, `web`, `worker` and `beat` run them."""
