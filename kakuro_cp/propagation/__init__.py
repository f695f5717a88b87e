"""Which digits a run can still take: `can_mask`, arc consistency, and the loop to a fixpoint."""
