"""The objectives that steer a feature-space search. Nothing in the folder above imports them."""
