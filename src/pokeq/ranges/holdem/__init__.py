"""The notation of two-card ranges: hold'em and short deck."""
