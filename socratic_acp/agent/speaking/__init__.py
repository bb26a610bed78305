"""Getting a reply out of a model: which one, the turn loop, its window and its history."""
