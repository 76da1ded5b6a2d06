"""What runs inside the Python worker."""
