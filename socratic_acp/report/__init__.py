"""Pages and summaries: the learner record of a book, and a note for WeChat."""
