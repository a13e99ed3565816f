"""Bodies, the stash, the camp and whatever else holds things, and moving things between them."""
