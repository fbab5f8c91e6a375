"""Reports on a ledger of expenses."""
