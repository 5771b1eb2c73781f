"""The compiled core: card masks, tables and engines, all free of the GIL."""
