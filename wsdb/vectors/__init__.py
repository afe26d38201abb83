"""Word vectors, dense and sparse. Arrays in, arrays out."""
