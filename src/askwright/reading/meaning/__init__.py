"""What a reply means, whatever its words: the sentence encoder and what is built on it."""
