"""What the measures are for: bounds on sample sizes and errors, and experiments to set beside them."""
