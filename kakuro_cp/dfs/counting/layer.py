"""One step of the counting sweep: a hash map from each state of the frontier to a count.

The *frontier* is the runs that are partly filled, and a *key* packs their states into one integer.
A count can have any size, so it is stored in *limbs* of 60 bits, as big-integer libraries do.
"""

import cython

from kakuro_cp.dfs.arena import Arena

LIMB_BITS = 60
BASE = 1 << 60
LIMB_MASK = BASE - 1
# The next layer adds each count up to nine times. If the counts' top limbs total less than this,
# that cannot overflow a limb.
SAFE_TOP_TOTAL = BASE >> 5
# The most 64-bit words in one layer. At the peak there are two layers, and the smaller table that
# one of them is growing out of, which makes 640 MB when compiled.
MAX_WORDS = 1 << 25 if cython.compiled else 1 << 22
FREE = 0
DEAD_END = -1
# Keys are hashed in halves, so that no product overflows 64 bits.
HALF_BITS = 31
HALF_MASK = 0x7FFF_FFFF


class RunMove:
    """What filling one cell does to one of its runs, whose state is a bit field of the key.

    The field has `width` bits from `offset`, and starts at `new_offset` in the next layer.
    `transitions[9 * state + digit - 1]` is the next state, or `DEAD_END`.
    """

    def __init__(self, offset: int, width: int, new_offset: int, transitions: list[int]) -> None:
        self.offset = offset
        self.width = width
        self.new_offset = new_offset
        self.field_mask = (1 << width) - 1
        self.below_mask = (1 << offset) - 1
        self.arena = Arena()
        self.transitions = self.arena.ints(len(transitions))
        for index in range(len(transitions)):
            self.transitions[index] = transitions[index]

    def state_in(self, key: int) -> int:
        return (key >> self.offset) & self.field_mask

    def removed_from(self, key: int) -> int:
        """The key without this field: the bits above it move down to close the gap."""
        above = key >> (self.offset + self.width)
        return (above << self.offset) | (key & self.below_mask)


class Layer:
    """Open addressing. A slot is `stride` words: a key, then the limbs of a count, lowest first.

    Invariants:
    - A key is stored plus one, so that 0 is `FREE`. At most three quarters of the slots are taken.
    - `top_total` is the sum of all that was added to top limbs, which `needed_limbs` keeps safe.
    """

    def __init__(self, limbs: int, expected: int) -> None:
        self.limbs = limbs
        self.stride = 1 + limbs
        self.size = self.cursor = self.top_total = 0
        self.slots = 16
        while self.slots < expected and self.can_double():
            self.slots *= 2
        self.arena = Arena()
        self.words = self.arena.longs(self.slots * self.stride)

    def start(self) -> None:
        """Hold the one way to fill no cells: the key 0, with the count 1."""
        self.words[0] = self.words[1] = self.size = self.top_total = 1

    def can_double(self) -> bool:
        return 2 * self.slots * self.stride <= MAX_WORDS

    def needed_limbs(self) -> int:
        """How many limbs the next layer's counts need.

        The lower limbs of each count can carry 1 into its top limb, which is why `size` is added.
        """
        return self.limbs if self.top_total + self.size < SAFE_TOP_TOTAL else self.limbs + 1

    def total(self) -> int:
        count = 0
        for start in range(0, self.slots * self.stride, self.stride):
            for limb in range(self.limbs):
                count += self.words[start + 1 + limb] * BASE**limb
        return count

    def make_room(self, entries: int) -> bool:
        """Grow until this many more fit. False if that would pass the memory cap."""
        while 4 * (self.size + entries) > 3 * self.slots:
            if not self.can_double():
                return False
            larger = Layer(self.limbs, 2 * self.slots)
            with cython.nogil:
                for slot in range(self.slots):
                    if self.words[slot * self.stride] != FREE:
                        larger.add(self.key_in(slot), self, slot)
            self.arena, self.words, self.slots = larger.arena, larger.words, larger.slots
        return True

    def key_in(self, slot: int) -> int:
        return self.words[slot * self.stride] - 1

    def pass_on(self, target: "Layer", upper: RunMove, lower: RunMove, slots: int) -> bool:
        """Fill one more cell for the states in the next `slots` slots, and add them to `target`.

        Returns True once all slots are done. `upper` and `lower` are the cell's two runs, of which
        `upper` has its field higher in the key.
        """
        end = min(self.slots, self.cursor + slots)
        with cython.nogil:
            while self.cursor < end:
                if self.words[self.cursor * self.stride] != FREE:
                    self.try_each_digit(target, upper, lower)
                self.cursor += 1
        return self.cursor == self.slots

    def try_each_digit(self, target: "Layer", upper: RunMove, lower: RunMove) -> None:
        """Extend the state at `cursor` by each digit that both of the cell's runs allow.

        The two runs' old fields are taken out of the key, and their new states go on top.
        """
        key = self.key_in(self.cursor)
        upper_row = 9 * upper.state_in(key)
        lower_row = 9 * lower.state_in(key)
        other_runs = lower.removed_from(upper.removed_from(key))
        for column in range(9):
            upper_state = upper.transitions[upper_row + column]
            lower_state = lower.transitions[lower_row + column]
            if upper_state != DEAD_END and lower_state != DEAD_END:
                states = (upper_state << upper.new_offset) | (lower_state << lower.new_offset)
                target.add(other_runs | states, self, self.cursor)

    def slot_for(self, key: int) -> int:
        """The slot that holds the key, or the free one where it belongs."""
        # Multiplying by large odd numbers spreads keys that differ in only a few bits.
        mixed = (key & HALF_MASK) * 1540483477 + (key >> HALF_BITS) * 461845907
        mixed = ((mixed ^ (mixed >> 29)) & HALF_MASK) * 1597334677
        # The number of slots is a power of two, so this mask wraps around.
        wrap = self.slots - 1
        slot = (mixed >> 24) & wrap
        while self.words[slot * self.stride] != FREE and self.key_in(slot) != key:
            slot = (slot + 1) & wrap
        return slot

    def add(self, key: int, source: "Layer", source_slot: int) -> None:
        """Add the count in a slot of another layer to this key's."""
        start = self.slot_for(key) * self.stride
        if self.words[start] == FREE:
            self.words[start] = key + 1
            self.size += 1
        carry = 0
        for limb in range(1, self.stride):
            if limb <= source.limbs:
                carry += source.words[source_slot * source.stride + limb]
            if limb == self.limbs:
                self.top_total += carry
            carry += self.words[start + limb]
            self.words[start + limb] = carry & LIMB_MASK
            carry >>= LIMB_BITS
