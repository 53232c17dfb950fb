"""Turns a question of fact into a query: words, then phrases and clauses by Lark, then a relation and its roles."""
