"""What is added around the runner. Each tool has its own command, display and drivers."""
