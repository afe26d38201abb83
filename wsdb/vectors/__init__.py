"""Dense word vectors. Arrays in, arrays out."""
