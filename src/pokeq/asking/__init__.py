"""What questions share on their way to the engine."""
