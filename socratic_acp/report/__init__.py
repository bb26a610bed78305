"""The learner record of a book, and the forms in which it is shown."""
