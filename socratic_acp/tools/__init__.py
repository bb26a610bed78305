"""What a model may do. One file a tool: its arguments, its permission and its effect."""
