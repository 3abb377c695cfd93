//! Computer players, hints, reviews and matches for LineUp and Connect 4.
