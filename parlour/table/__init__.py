"""The table: its seats, its referee, and the door through which every client speaks to them."""
