"""What one seat can prove from what it has seen, and why."""
