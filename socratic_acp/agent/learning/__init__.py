"""Learning that lasts: lessons, quizzes, reviews and the record."""
