"""One person's talk with the house: acts in, and out come actions, answers and questions back."""
