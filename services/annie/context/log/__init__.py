"""The append-only log: the truth from which every table and index is made."""
