"""The groups in a user's table of outcomes or of counts."""
