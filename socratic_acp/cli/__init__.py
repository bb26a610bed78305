"""The executable and its subcommands."""
