"""What runs inside R, and the worker that talks to it."""
