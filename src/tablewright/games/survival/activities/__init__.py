"""Recovery, crafting, tasks, powers and hazards."""
