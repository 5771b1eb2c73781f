"""The notation of Omaha ranges: ProPokerTools' generic syntax, and Monker's classes."""
