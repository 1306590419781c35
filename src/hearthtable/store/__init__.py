"""Campaigns, seats, the journal and the log, in SQL. It knows no rules."""
