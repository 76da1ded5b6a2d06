"""Finding the numbers in a text. Nothing here judges them."""
