"""What only large instances show: how the work of a rule grows, and whether it solves."""
