from kakuro_cp.propagation.run_queue import RunQueue


def test_a_waiting_run_keeps_its_place():
    queue = RunQueue([3, 1])
    queue.add([2, 3, 5])
    assert (queue.pop_oldest(), queue.pop_newest()) == (3, 5)
    queue.add([0])
    assert ([queue.pop_oldest() for _ in range(3)], bool(queue)) == ([1, 2, 0], False)
