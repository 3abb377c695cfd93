//! Cheapest safe routes on an endless grid.
