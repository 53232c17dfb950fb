"""One person at the table: what they see, keep and are told, and the type of what they can mean."""
