"""Reading a book: the tutor, deep questions, saving, the shelf."""
