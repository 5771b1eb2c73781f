"""Poker equity for hold'em, short deck and Omaha."""
