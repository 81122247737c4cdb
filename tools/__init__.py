"""The steps behind build.py. They use only the standard library, so any Python can run them."""
