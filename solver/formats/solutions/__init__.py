"""Reading moves and pushes, as people and other programs write them."""
