"""Agent Client Protocol v1: the only package that knows its wire shapes."""
