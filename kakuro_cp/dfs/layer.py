# cython: annotation_typing=False, infer_types=True, cdivision=True, binding=False
# cython: auto_pickle=False
"""One layer of a counting sweep: a hash map from the frontier's state to a number of any size."""

import cython

from kakuro_cp.dfs.arena import Arena

LIMB_BITS = 60
BASE = 1 << 60
LIMB_MASK = BASE - 1
# Two layers and the smaller table that one is leaving make the peak: 640 MB, compiled.
MAX_WORDS = 1 << 25 if cython.compiled else 1 << 22


class Layer:
    """Slot `i` is the `1 + limbs` words from `i * (1 + limbs)`: a key, then a count, lowest first.

    Invariants:
    - A key is stored plus one, so 0 marks a free slot. At most three quarters are taken.
    - Counts fit: `needed_limbs` leaves room for each count of a layer to be passed on nine times.
    """

    def __init__(self, limbs: int, expected: int) -> None:
        self.limbs = limbs
        self.size = self.cursor = self.top_total = 0
        self.slots = 16
        while self.slots < expected and 2 * self.slots * (1 + limbs) <= MAX_WORDS:
            self.slots *= 2
        self.arena = Arena()
        self.words = self.arena.longs(self.slots * (1 + limbs))

    def start(self) -> None:
        """Hold the one way to fill no cells."""
        self.words[0] = self.words[1] = self.size = self.top_total = 1

    def needed_limbs(self) -> int:
        return self.limbs + (self.top_total + self.size >> LIMB_BITS - 5 != 0)

    def total(self) -> int:
        count = 0
        for start in range(0, self.slots * (1 + self.limbs), 1 + self.limbs):
            for limb in range(self.limbs):
                count += self.words[start + 1 + limb] * BASE**limb
        return count

    def make_room(self, entries: int) -> bool:
        """Grow until this many more fit. False if that would pass the memory cap."""
        while 4 * (self.size + entries) > 3 * self.slots:
            if 2 * self.slots * (1 + self.limbs) > MAX_WORDS:
                return False
            larger = Layer(self.limbs, 2 * self.slots)
            with cython.nogil:
                for start in range(self.slots):
                    if self.words[start * (1 + self.limbs)]:
                        larger.add(self.words[start * (1 + self.limbs)] - 1, self, start)
            self.arena, self.words, self.slots = larger.arena, larger.words, larger.slots
        return True

    def pass_on(self, target: "Layer", move: list[int], slots: int) -> bool:
        """Place one cell in the next `slots` of this layer's states. True once all are done.

        A key is the states of the cut runs, in bit fields. For each of the cell's two runs, `move`
        has where its field starts, its width, where its new field starts, and where in `move` its
        transitions are: nine a state, with -1 for a digit that leads nowhere. The higher field is
        first. Both are squeezed out, and the new ones go on top.
        """
        scratch = Arena()
        plan = scratch.ints(len(move))
        for index in range(len(move)):
            plan[index] = move[index]
        end = min(self.slots, self.cursor + slots)
        with cython.nogil:
            while self.cursor < end:
                if self.words[self.cursor * (1 + self.limbs)]:
                    self.place(target, plan)
                self.cursor += 1
        return self.cursor == self.slots

    def place(self, target: "Layer", plan: list[int]) -> None:
        key = self.words[self.cursor * (1 + self.limbs)] - 1
        one = plan[3] + 9 * (key >> plan[0] & (1 << plan[1]) - 1)
        key ^= (key >> plan[0] ^ key >> plan[0] + plan[1]) << plan[0]
        other = plan[7] + 9 * (key >> plan[4] & (1 << plan[5]) - 1)
        key ^= (key >> plan[4] ^ key >> plan[4] + plan[5]) << plan[4]
        for shift in range(9):
            first, second = plan[one + shift], plan[other + shift]
            if first | second >= 0:
                target.add(key | first << plan[2] | second << plan[6], self, self.cursor)

    def add(self, key: int, source: "Layer", slot: int) -> None:
        """Add the count in a slot of another layer to this key's."""
        mixed = (key & 2147483647) * 1540483477 + (key >> 31) * 461845907
        mixed = ((mixed ^ mixed >> 29) & 2147483647) * 1597334677
        place = mixed >> 24 & self.slots - 1
        while self.words[place * (1 + self.limbs)] not in (0, key + 1):
            place = place + 1 & self.slots - 1
        place *= 1 + self.limbs
        self.size += self.words[place] == 0
        self.words[place] = key + 1
        carry = 0
        for limb in range(1, 1 + self.limbs):
            if limb <= source.limbs:
                carry += source.words[slot * (1 + source.limbs) + limb]
            if limb == self.limbs:
                self.top_total += carry
            carry += self.words[place + limb]
            self.words[place + limb] = carry & LIMB_MASK
            carry >>= LIMB_BITS
