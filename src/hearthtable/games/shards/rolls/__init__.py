"""From a tapped move to an accepted roll: the plan, the pool, the dice and the open card."""
