"""Drawing inputs from the user's strategies, and aiming them at where ports go wrong."""
