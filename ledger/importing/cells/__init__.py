"""What one cell says: a date, a figure or a word."""
