"""What results share: tables, JSON and pickles."""
