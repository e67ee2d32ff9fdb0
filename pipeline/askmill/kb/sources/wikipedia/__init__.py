"""Wikipedia dumps and plain texts to prose."""
