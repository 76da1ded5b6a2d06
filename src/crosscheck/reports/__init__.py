"""What the views of all commands share. Each feature keeps its own views; those of a check are in checks/."""
