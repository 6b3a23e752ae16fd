"""Playing: the animator and the stage, as thin objects over the core."""
