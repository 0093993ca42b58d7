"""Her own thoughts in a conversation: voiced when asked for, and never taken for evidence."""
