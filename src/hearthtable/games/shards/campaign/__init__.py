"""Between the fights: making characters and the map, ending adventures, advancing."""
