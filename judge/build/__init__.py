"""Build a source file into a program that can be run."""
