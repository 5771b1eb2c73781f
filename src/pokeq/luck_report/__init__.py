"""`luck`: hand histories are read, tallied and replayed into a report."""
