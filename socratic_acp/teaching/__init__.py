"""The rules of teaching, without I/O."""
