"""From clauses to a query: which relation is asked about, and what fills each of its roles."""
