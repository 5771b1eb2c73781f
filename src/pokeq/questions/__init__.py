"""One module a question, each with its result."""
