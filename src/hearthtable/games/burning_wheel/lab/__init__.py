"""The lab's studies of Burning Wheel. `studies` lists them."""
