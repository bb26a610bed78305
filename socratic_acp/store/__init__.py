"""What outlives the process, in one SQLite file that several processes share."""
