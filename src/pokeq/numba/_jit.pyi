BAD_HAND: str
SHORTCUTS_ADDRESS: int
HASHING: tuple[int, int, int, int]
MOST_IDS: int
