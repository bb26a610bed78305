"""Sessions, turns and commands: what happens between a request and its events."""
