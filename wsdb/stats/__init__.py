"""Statistics that SQL cannot express. Arrays in, arrays out."""
