BAD_HAND: str
