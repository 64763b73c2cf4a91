"""The REST API. A view checks the shape of a request, then calls an action or a projection."""
