"""Runs the code of cells and exercises, in the same way for the build and for readers."""
