"""From a designer's file to a baked one: reading, reducing, checking, drawing and writing."""
