"""What the process needs, and that knows nothing of regression."""
