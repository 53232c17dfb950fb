"""Serves the page, and the tables that pages and terminals share."""
