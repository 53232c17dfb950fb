"""Writes `grammar/<language>/learned/`. Playing needs none of this, nor the libraries that it imports."""
