"""A Socratic tutor for Markdown books, spoken to over Agent Client Protocol."""

__version__ = "0.1.0"
