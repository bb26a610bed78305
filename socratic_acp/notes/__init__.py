"""Markdown notes and the books they make up."""
