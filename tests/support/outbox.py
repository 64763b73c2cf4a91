from games.delivery import sending as delivery


def send_what_is_due():
    """What the notices worker would do, for tests that run without one."""
    for lane in delivery.LANE_THREADS:
        delivery.drain(lane)
