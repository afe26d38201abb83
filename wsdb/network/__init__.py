"""WordNet as a whole: all parts of speech, all pointers, and the glosses. Arrays in, arrays out."""
