import gc

from kiosk.station import memory


def full_collections_while_growing():
    before = gc.get_stats()[2]["collections"]
    kept = [[] for _ in range(len(gc.get_objects()) + 200_000)]
    del kept
    return gc.get_stats()[2]["collections"] - before


def test_full_collections_wait_until_the_step_has_ended():
    gc.collect()
    with memory.no_full_collections():
        assert full_collections_while_growing() == 0
    assert full_collections_while_growing() > 0
