"""Banks, clips, prefabs and their parts: immutable data, and what can be told from it without playing."""
