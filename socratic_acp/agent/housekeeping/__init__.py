"""Commands about the tutor itself."""
