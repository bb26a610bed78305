"""Chat Completions endpoints: the only package that imports openai."""
