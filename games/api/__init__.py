"""The REST door: checks the shape of a request, then calls an action or a projection."""
