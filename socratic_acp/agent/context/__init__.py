"""What a model is told in a turn."""
