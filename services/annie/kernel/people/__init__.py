"""Who else may hear from Annie: the family, contacts and one group."""
