"""The ways a notice leaves the site: one module each, with the same `send`."""


class DeadChannelError(Exception):
    """The address or device is gone for good, so trying again would not help."""
